package dev.mullion.function.aggregate;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import org.jspecify.annotations.Nullable;

/**
 * Booleans, ints, longs and doubles as longs that compare as they do, and back. Unlike {@link Sortable}, this loses
 * nothing: -0.0 stays, just below 0.0.
 */
final class Words {
    private Words() {}

    /** A word for each row, and {@code ofNull} for a null. It may be the vector's own array. */
    static long[] of(FlatVector vector, long ofNull) {
        long[] words = vector instanceof DoubleVector doubles ? of(doubles) : Sortable.words(vector);
        boolean[] nulls = vector.nulls();
        if (nulls != null) {
            for (int row = 0; row < words.length; row++) {
                words[row] = nulls[row] ? ofNull : words[row];
            }
        }
        return words;
    }

    static FlatVector toVector(Layout layout, long[] words, int size, boolean @Nullable [] nulls) {
        return switch (layout) {
            case LONG -> new LongVector(size, words, nulls);
            case INT -> new IntVector(size, toInts(words, size), nulls);
            case DOUBLE -> new DoubleVector(size, toDoubles(words, size), nulls);
            case BOOLEAN -> new BooleanVector(size, toBooleans(words, size), nulls);
            case INT128, BYTES, STRUCT, ARRAY, OBJECT ->
                throw new IllegalArgumentException(layout + " does not fit a word");
        };
    }

    /** Whether both words stand for a double's zero: -0.0 is the word -1, and 0.0 the word 0. */
    static boolean areZeros(long a, long b) {
        return ((a + 1) | (b + 1)) >>> 1 == 0;
    }

    static double toDouble(long word) {
        return Double.longBitsToDouble(mirrorNegative(word));
    }

    private static long[] of(DoubleVector vector) {
        double[] values = vector.values();
        long[] words = new long[vector.size()];
        for (int row = 0; row < words.length; row++) {
            words[row] = mirrorNegative(Double.doubleToLongBits(values[row]));
        }
        return words;
    }

    private static int[] toInts(long[] words, int size) {
        int[] values = new int[size];
        for (int row = 0; row < size; row++) {
            values[row] = (int) words[row];
        }
        return values;
    }

    private static double[] toDoubles(long[] words, int size) {
        double[] values = new double[size];
        for (int row = 0; row < size; row++) {
            values[row] = toDouble(words[row]);
        }
        return values;
    }

    private static boolean[] toBooleans(long[] words, int size) {
        boolean[] values = new boolean[size];
        for (int row = 0; row < size; row++) {
            values[row] = words[row] == 1;
        }
        return values;
    }

    /** The bits of negative doubles rise as their values fall. This reverses them, and is its own inverse. */
    private static long mirrorNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
