package dev.mullion.columns.vector;

import dev.mullion.columns.type.DataType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whole rows as lists of {@link Values}, for steps that wait on something slower than boxing, such as a database. */
public final class BoxedRows {
    private BoxedRows() {}

    /** The row's first columns, one for each type. */
    public static List<@Nullable Object> get(Batch rows, int row, List<DataType> types) {
        List<@Nullable Object> values = new ArrayList<>(types.size());
        for (DataType type : types) {
            values.add(Values.get(rows.column(values.size()), row, type));
        }
        return values;
    }

    public static Batch toBatch(List<DataType> types, List<List<@Nullable Object>> rows) {
        Vector[] columns = new Vector[types.size()];
        for (int index = 0; index < columns.length; index++) {
            List<@Nullable Object> values = new ArrayList<>(rows.size());
            for (List<@Nullable Object> row : rows) {
                values.add(row.get(index));
            }
            columns[index] = Values.toVector(types.get(index), values);
        }
        return new Batch(rows.size(), columns);
    }

    public static <T extends @Nullable Object> List<T> pick(List<T> row, List<Integer> positions) {
        List<T> picked = new ArrayList<>(positions.size());
        positions.forEach(position -> picked.add(row.get(position)));
        return picked;
    }

    /** The {@link #key(List)} of some of a row's values. */
    public static Object key(List<@Nullable Object> row, List<Integer> positions) {
        return key(BoxedRows.<@Nullable Object>pick(row, positions));
    }

    /** An object that equals that of another row if both would fall in one group. */
    public static Object key(List<?> row) {
        List<@Nullable Object> key = new ArrayList<>(row.size());
        for (Object value : row) {
            key.add(
                    switch (value) {
                        case byte[] bytes -> ByteBuffer.wrap(bytes);
                        case Double number -> number + 0.0; // Turns -0.0 into 0.0.
                        case List<?> nested -> key(nested);
                        case null, default -> value;
                    });
        }
        return key;
    }
}
