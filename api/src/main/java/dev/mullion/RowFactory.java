package dev.mullion;

import org.jspecify.annotations.Nullable;

/** Spark's way to make a row. */
public final class RowFactory {
    private RowFactory() {}

    /** The same as {@link Row#of}. */
    public static Row create(@Nullable Object... values) {
        return Row.of(values);
    }
}
