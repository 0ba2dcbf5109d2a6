package dev.mullion.stream.runtime;

/** Arithmetic on times that may lie at the ends of a long's range. */
public final class Millis {
    private Millis() {}

    /** The sum, or the end of the range that it would pass. */
    public static long plus(long time, long length) {
        long sum = time + length;
        if (((time ^ sum) & (length ^ sum)) < 0) {
            return length < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return sum;
    }
}
