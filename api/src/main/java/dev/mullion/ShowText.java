package dev.mullion;

import dev.mullion.columns.error.DisplayWidth;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.session.ControlCharacters;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code show} prints, laid out as Spark lays it out. */
final class ShowText {
    private static final int MIN_WIDTH = 3;

    private final List<String> names;
    private final List<List<String>> rows;
    private final int truncate;
    private final String footer;

    private ShowText(List<String> names, List<List<String>> rows, int truncate, String footer) {
        this.footer = footer;
        this.names = names;
        this.rows = rows;
        this.truncate = truncate;
    }

    static String of(DataFrame frame, int wanted, int truncate, boolean vertical) {
        ShowText table = firstRows(frame, wanted, truncate);
        return vertical && table.rows.isEmpty() && table.footer.isEmpty()
                ? "(0 rows)"
                : (vertical ? table.records() : table.grid()) + table.footer;
    }

    /** The table as a notebook shows it. */
    static String html(DataFrame frame, int wanted, int truncate) {
        ShowText table = firstRows(frame, wanted, truncate);
        return "<table border='1'>\n"
                + htmlRow("th", table.names)
                + table.rows.stream().map(row -> htmlRow("td", row)).collect(Collectors.joining())
                + "</table>\n"
                + (table.footer.isEmpty() ? "" : table.footer + "\n");
    }

    private static String htmlRow(String tag, List<String> cells) {
        return cells.stream()
                .map(cell -> cell.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&quot;"))
                .map(cell -> "<" + tag + ">" + cell + "</" + tag + ">")
                .collect(Collectors.joining("", "<tr>", "</tr>\n"));
    }

    private static ShowText firstRows(DataFrame frame, int wanted, int truncate) {
        int count = Math.clamp(wanted, 0, Integer.MAX_VALUE - 1);
        List<Column> texts = Reshaping.eachColumn(frame, (column, field) -> column.cast(withTextLeaves(field.type())));
        List<Row> found = frame.limit(count + 1).select(texts).collect();
        List<List<String>> rows = found.stream()
                .limit(count)
                .map(row -> row.toList().stream()
                        .map(value -> shortened(ControlCharacters.escaped(text(value)), truncate))
                        .toList())
                .toList();
        String footer = found.size() > count ? "only showing top " + count + (count == 1 ? " row" : " rows") : "";
        return new ShowText(
                frame.schema().names().stream().map(ControlCharacters::escaped).toList(), rows, truncate, footer);
    }

    /** A cast to STRING would write a nested NULL in lower case, and binary values as their bytes. */
    private static DataType withTextLeaves(DataType type) {
        return switch (type) {
            case ArrayType array -> new ArrayType(withTextLeaves(array.element()), true);
            case MapType map -> new MapType(withTextLeaves(map.key()), withTextLeaves(map.value()), true);
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), withTextLeaves(field.type()), true))
                        .toList());
            default -> type == ScalarType.BINARY || type == ScalarType.VARIANT ? type : ScalarType.STRING;
        };
    }

    private static String text(@Nullable Object value) {
        return switch (value) {
            case null -> "NULL";
            case byte[] bytes ->
                "[" + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes) + "]";
            case List<?> list -> list.stream().map(ShowText::text).collect(Collectors.joining(", ", "[", "]"));
            case Row row -> row.toList().stream().map(ShowText::text).collect(Collectors.joining(", ", "{", "}"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> text(entry.getKey()) + " -> " + text(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            default -> value.toString();
        };
    }

    private static String shortened(String text, int truncate) {
        if (truncate <= 0 || text.length() <= truncate) {
            return text;
        }
        return truncate < 4 ? text.substring(0, truncate) : text.substring(0, truncate - 3) + "...";
    }

    private String grid() {
        int[] widths = IntStream.range(0, names.size())
                .map(i -> width(Stream.concat(Stream.of(names), rows.stream()).map(row -> row.get(i))))
                .toArray();
        String rule = IntStream.of(widths).mapToObj("-"::repeat).collect(Collectors.joining("+", "+", "+\n"));
        Function<List<String>, String> line = cells -> IntStream.range(0, widths.length)
                .mapToObj(i -> padded(cells.get(i), widths[i], truncate > 0))
                .collect(Collectors.joining("|", "|", "|\n"));
        return rule + line.apply(names) + rule + rows.stream().map(line).collect(Collectors.joining()) + rule;
    }

    private String records() {
        int nameWidth = width(names.stream());
        int valueWidth = width(rows.stream().flatMap(List::stream));
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < rows.size(); row++) {
            String title = "-RECORD " + row;
            text.append(title)
                    .repeat('-', Math.max(0, nameWidth + valueWidth + 5 - title.length()))
                    .append('\n');
            for (int i = 0; i < names.size(); i++) {
                text.append(" %s | %s \n"
                        .formatted(
                                padded(names.get(i), nameWidth, false),
                                padded(rows.get(row).get(i), valueWidth, false)));
            }
        }
        return text.toString();
    }

    private static int width(Stream<String> cells) {
        return cells.mapToInt(DisplayWidth::of).reduce(MIN_WIDTH, Math::max);
    }

    private static String padded(String cell, int width, boolean toRight) {
        String padding = " ".repeat(width - DisplayWidth.of(cell));
        return toRight ? padding + cell : cell + padding;
    }
}
