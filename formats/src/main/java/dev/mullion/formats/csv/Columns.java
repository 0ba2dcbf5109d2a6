package dev.mullion.formats.csv;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the columns of a table, in its declaration or in its header. */
final class Columns {
    /** Stands between the spellings of the columns, in none of which it occurs. */
    private static final String NEXT = "|";

    private Columns() {}

    /** Columns that the user declared, or that an earlier inference found and noted the spellings of. */
    static List<Column> declared(List<Field> fields, CsvOptions options) {
        String noted = options.spellings();
        List<String> spellings = noted == null ? List.of() : List.of(noted.split(Pattern.quote(NEXT), -1));
        List<Column> columns = new ArrayList<>();
        for (Field field : fields) {
            if (!CsvValue.canRead(field.type())) {
                throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
                        "The column %s has the type %s, which CSV cannot hold.",
                        field.name(), field.type().sql());
            }
            boolean inferred = columns.size() < spellings.size() && field.type() != ScalarType.STRING;
            String spelling = inferred ? spellings.get(columns.size()) : "";
            boolean isNumber = field.type().isNumeric();
            columns.add(new Column(
                    field.name(),
                    field.type(),
                    isNumber || spelling.isEmpty() ? options.patternFor(field.type()) : spelling,
                    !isNumber ? null : spelling.isEmpty() ? options.numerals() : Numerals.withMark(spelling),
                    inferred,
                    options.floatingWords()));
        }
        return columns;
    }

    /** For each column its decimal mark or its datetime pattern, where the options do not give that. */
    static String spellings(List<Column> columns, CsvOptions options) {
        return columns.stream()
                .map(column -> column.numerals() != null
                        ? column.numerals().mark()
                        : column.pattern() == null || column.pattern().equals(options.patternFor(column.type()))
                                ? ""
                                : column.pattern())
                .collect(Collectors.joining(NEXT));
    }

    /** A name without the spaces around it, and with one space for each run of spaces or line breaks in it. */
    static String tidied(String name) {
        return name.replaceAll("[\\s\\u00A0\\u3000]+", " ").strip();
    }

    /** Columns of text under Spark's names: a missing name is _c and its position, and a repeated one gets that too. */
    static List<Column> named(FileHead head, CsvOptions options) {
        List<String> header = options.tidies(head.file())
                ? head.header().stream().map(Columns::tidied).toList()
                : head.header();
        Map<String, Integer> uses = new HashMap<>();
        header.forEach(name -> uses.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum));
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < head.width(); i++) {
            String name = header.isEmpty() ? "" : header.get(i);
            boolean missing = name.isEmpty() || name.equals(options.nullValue());
            boolean repeated = uses.getOrDefault(name.toLowerCase(Locale.ROOT), 0) > 1;
            columns.add(Column.text(missing ? "_c" + i : repeated ? name + i : name));
        }
        return columns;
    }
}
