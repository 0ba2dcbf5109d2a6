package dev.mullion.function.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lengthens the arrays of accumulators. An empty array gets the exact length, and any other at least doubles. */
final class Growth {
    private Growth() {}

    static long[] ensure(long[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    static double[] ensure(double[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    static int[] ensure(int[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    static <T extends @Nullable Object> T[] ensure(T[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    static long[] ensure(long[] array, int length, long initial) {
        long[] grown = ensure(array, length);
        Arrays.fill(grown, array.length, grown.length, initial);
        return grown;
    }

    static int[] ensure(int[] array, int length, int initial) {
        int[] grown = ensure(array, length);
        Arrays.fill(grown, array.length, grown.length, initial);
        return grown;
    }

    static boolean[] ensure(boolean[] array, int length, boolean initial) {
        if (length <= array.length) {
            return array;
        }
        boolean[] grown = Arrays.copyOf(array, next(array.length, length));
        Arrays.fill(grown, array.length, grown.length, initial);
        return grown;
    }

    private static int next(int current, int needed) {
        return Math.max(needed, 2 * current); // Where doubling overflows, the exact length wins.
    }
}
