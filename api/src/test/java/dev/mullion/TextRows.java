package dev.mullion;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A result's rows as lists of text. */
public final class TextRows {
    private TextRows() {}

    public static List<List<String>> of(Result result) {
        List<List<String>> rows = new ArrayList<>();
        forEach(result, rows::add);
        return rows;
    }

    /** Each row as one text, with a bar between its values. */
    public static List<String> joined(Result result) {
        return of(result).stream().map(row -> String.join("|", row)).toList();
    }

    public static void forEach(Result result, Consumer<List<String>> consumer) {
        result.asText().forEachBatch(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                List<String> values = new ArrayList<>();
                for (int column = 0; column < batch.width(); column++) {
                    values.add((String) Values.get(batch.column(column), row, ScalarType.STRING));
                }
                consumer.accept(values);
            }
        });
    }
}
