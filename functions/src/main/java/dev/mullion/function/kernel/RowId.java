package dev.mullion.function.kernel;

/** A row's id: the number of its part in the high bits, and its number within the part in the low 33. */
public final class RowId {
    private static final int ROW_BITS = 33;

    private RowId() {}

    public static long first(int part) {
        return (long) part << ROW_BITS;
    }

    public static int part(long id) {
        return (int) (id >>> ROW_BITS);
    }

    public static long row(long id) {
        return id & ((1L << ROW_BITS) - 1);
    }
}
