package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;

/**
 * An immutable column of values, in one of three encodings. It knows its layout, not its SQL type.
 *
 * <p>Vectors share arrays freely, so nobody writes to an array after handing it to one. An array may be longer than
 * the vector.
 */
public sealed interface Vector permits FlatVector, ConstantVector, DictionaryVector {
    int size();

    Layout layout();

    boolean isNull(int row);

    /** The same values, one after the other. A constant or a dictionary remembers the result. */
    FlatVector flatten();

    /** The rows {@code rows[from]} to {@code rows[from + count - 1]}, in that order. */
    Vector take(int[] rows, int from, int count);

    default Vector take(int[] rows, int count) {
        return take(rows, 0, count);
    }

    /** The {@code count} rows that start at {@code from}. */
    default Vector slice(int from, int count) {
        return from == 0 && count == size() ? this : take(Rows.range(from, count), 0, count);
    }
}
