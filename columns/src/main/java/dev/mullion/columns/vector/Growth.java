package dev.mullion.columns.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lengthens arrays that hold state. An empty array gets the exact length, and any other at least doubles. */
public final class Growth {
    private Growth() {}

    public static long[] ensure(long[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    public static double[] ensure(double[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    public static int[] ensure(int[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    public static <T extends @Nullable Object> T[] ensure(T[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, next(array.length, length));
    }

    public static long[] ensure(long[] array, int length, long initial) {
        long[] grown = ensure(array, length);
        Arrays.fill(grown, array.length, grown.length, initial);
        return grown;
    }

    public static int[] ensure(int[] array, int length, int initial) {
        int[] grown = ensure(array, length);
        Arrays.fill(grown, array.length, grown.length, initial);
        return grown;
    }

    public static boolean[] ensure(boolean[] array, int length, boolean initial) {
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
