package dev.mullion;

/** Starts the definition of a window for {@link Column#over}. The methods are those of {@link WindowSpec}. */
public final class Window {
    private Window() {}

    /** As the start of a frame, the partition's first row. */
    public static long unboundedPreceding() {
        return Long.MIN_VALUE;
    }

    /** As the end of a frame, the partition's last row. */
    public static long unboundedFollowing() {
        return Long.MAX_VALUE;
    }

    /** As a bound of a frame, the row itself, and in a range also its equals. */
    public static long currentRow() {
        return 0;
    }

    public static WindowSpec partitionBy(String first, String... others) {
        return WindowSpec.ALL_ROWS.partitionBy(first, others);
    }

    public static WindowSpec partitionBy(Column... keys) {
        return WindowSpec.ALL_ROWS.partitionBy(keys);
    }

    public static WindowSpec orderBy(String first, String... others) {
        return WindowSpec.ALL_ROWS.orderBy(first, others);
    }

    public static WindowSpec orderBy(Column... keys) {
        return WindowSpec.ALL_ROWS.orderBy(keys);
    }

    public static WindowSpec rowsBetween(long start, long end) {
        return WindowSpec.ALL_ROWS.rowsBetween(start, end);
    }

    public static WindowSpec rangeBetween(long start, long end) {
        return WindowSpec.ALL_ROWS.rangeBetween(start, end);
    }
}
