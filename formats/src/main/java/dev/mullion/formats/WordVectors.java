package dev.mullion.formats;

import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes vectors of parsed values that were gathered as words, where a double is its bits. */
public final class WordVectors {
    private WordVectors() {}

    /** Copies the first {@code count} values. Only INT128 has {@code highWords}. */
    public static FlatVector of(Layout layout, long[] highWords, long[] words, int count, boolean @Nullable [] nulls) {
        return switch (layout) {
            case BOOLEAN -> new BooleanVector(count, booleans(words, count), nulls);
            case INT -> new IntVector(count, ints(words, count), nulls);
            case LONG -> new LongVector(count, Arrays.copyOf(words, count), nulls);
            case DOUBLE -> new DoubleVector(count, doubles(words, count), nulls);
            case INT128 -> new Int128Vector(count, Arrays.copyOf(highWords, count), Arrays.copyOf(words, count), nulls);
            case BYTES, STRUCT, ARRAY, OBJECT -> throw new IllegalStateException(layout.name());
        };
    }

    private static boolean[] booleans(long[] words, int count) {
        boolean[] values = new boolean[count];
        for (int row = 0; row < count; row++) {
            values[row] = words[row] != 0;
        }
        return values;
    }

    private static int[] ints(long[] words, int count) {
        int[] values = new int[count];
        for (int row = 0; row < count; row++) {
            values[row] = (int) words[row];
        }
        return values;
    }

    private static double[] doubles(long[] words, int count) {
        double[] values = new double[count];
        for (int row = 0; row < count; row++) {
            values[row] = Double.longBitsToDouble(words[row]);
        }
        return values;
    }
}
