package dev.mullion.formats.csv;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the columns of a table: in its declaration, in its header, or in its values. */
final class Columns {
    /** How many rows are looked at for the types of a bare path. */
    static final int SAMPLED_ROWS = 100_000;

    private static final int BATCH_SIZE = 1024;

    private Columns() {}

    static List<Column> declared(StructType schema, CsvOptions options) {
        List<Column> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            if (!CsvValue.canRead(field.type())) {
                throw new Condition("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", "0A000")
                        .error(
                                "The column %s has the type %s, which CSV cannot hold.",
                                field.name(), field.type().sql());
            }
            if (field.name().equals("_corrupt_record")) {
                throw Condition.UNSUPPORTED_FEATURE.error("The column _corrupt_record is not supported for CSV.");
            }
            columns.add(new Column(field.name(), field.type(), options.patternFor(field.type()), null, false));
        }
        return columns;
    }

    /** Columns of text under Spark's names: a missing name is _c and its position, and a repeated one gets that too. */
    static List<Column> named(FileHead head, CsvOptions options) {
        List<String> header =
                options.detectsAll() ? head.header().stream().map(String::strip).toList() : head.header();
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

    /** The columns of {@code text}, with the types that the values in the pieces have. */
    static List<Column> inferred(CsvFormat text, Iterator<CsvPiece> pieces, CsvOptions options) {
        TimeSpellings spellings = new TimeSpellings(options);
        List<TypeGuess> guesses = text.columns().stream()
                .map(column -> new TypeGuess(options, text.dialect(), spellings))
                .toList();
        byte[] nullValue = text.nullValue().getBytes(StandardCharsets.UTF_8);
        long left = options.detectsAll() ? SAMPLED_ROWS : Long.MAX_VALUE;
        while (left > 0 && pieces.hasNext()) {
            try (Tokenizer tokenizer = new Tokenizer(pieces.next(), BATCH_SIZE)) {
                for (int rows; left > 0 && (rows = tokenizer.next()) > 0; left -= rows) {
                    for (int field = 0; field < guesses.size(); field++) {
                        add(tokenizer.cells(field), (int) Math.min(rows, left), nullValue, guesses.get(field));
                    }
                }
            }
        }
        List<Column> columns = new ArrayList<>();
        for (int field = 0; field < guesses.size(); field++) {
            columns.add(guesses.get(field).column(text.columns().get(field).name()));
        }
        return columns;
    }

    private static void add(Cells cells, int rows, byte[] nullValue, TypeGuess guess) {
        boolean[] nulls = cells.nulls(nullValue);
        for (int row = 0; row < rows; row++) {
            if (nulls == null || !nulls[row]) {
                guess.add(cells.text(), cells.start(row), cells.end(row));
            }
        }
    }
}
