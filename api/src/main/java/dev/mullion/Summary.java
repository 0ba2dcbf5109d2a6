package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of {@code describe} and {@code summary}: a row for each statistic, computed in one pass. */
final class Summary {
    static final List<String> BRIEF = List.of("count", "mean", "stddev", "min", "max");
    static final List<String> FULL = List.of("count", "mean", "stddev", "min", "25%", "50%", "75%", "max");

    private Summary() {}

    static DataFrame of(DataFrame frame, List<String> statistics) {
        List<Field> fields = frame.schema().fields();
        List<Column> columns = Reshaping.eachColumn(frame, (column, field) -> column);
        int[] described = IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).type().isNumeric() || fields.get(i).type() == ScalarType.STRING)
                .toArray();
        StructType schema = new StructType(Stream.concat(
                        Stream.of("summary"),
                        IntStream.of(described).mapToObj(i -> fields.get(i).name()))
                .map(name -> new Field(name, ScalarType.STRING, true))
                .toList());
        List<Column> cells = new ArrayList<>();
        for (String statistic : statistics) {
            cells.add(functions.lit(statistic));
            for (int i : described) {
                cells.add(statistic(statistic, columns.get(i), fields.get(i).type())
                        .cast(ScalarType.STRING));
            }
        }
        List<@Nullable Object> values = frame.groupBy().agg(cells).first().toList();
        int width = described.length + 1;
        List<Row> rows = IntStream.range(0, statistics.size())
                .mapToObj(row ->
                        Row.of(values.subList(row * width, (row + 1) * width).toArray()))
                .toList();
        return frame.session.createDataFrame(rows, schema);
    }

    private static Column statistic(String name, Column value, DataType type) {
        Column number = type.isNumeric() ? value : value.try_cast(ScalarType.DOUBLE);
        String function = name.toLowerCase(Locale.ROOT);
        if (function.matches("\\d+(\\.\\d+)?%")) {
            return Syntax.call("percentile_approx", number, Double.parseDouble(name.replace("%", "")) / 100);
        }
        return switch (function) {
            case "count", "approx_count_distinct", "min", "max" -> Syntax.call(function, value);
            case "count_distinct" -> functions.count_distinct(value);
            case "mean", "stddev" -> Syntax.call(function, number);
            default ->
                throw new Condition("UNRECOGNIZED_STATISTIC", "42704").error("There is no statistic named %s.", name);
        };
    }
}
