package dev.mullion.formats.parquet.column;

import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import java.util.Arrays;

/**
 * Pages store no value for a null. These spread at least one such dense value over the rows that are not null. The
 * loops do not branch on the flags, which are often unpredictable.
 */
final class NullGaps {
    private NullGaps() {}

    static FlatVector spread(FlatVector dense, boolean[] nulls, int size) {
        if (dense instanceof BytesVector bytes) {
            int[] offsets = new int[size + 1];
            int[] denseOffsets = bytes.offsets();
            for (int row = 0, next = 0; row < size; row++) {
                next += 1 - bit(nulls[row]);
                offsets[row + 1] = denseOffsets[next];
            }
            offsets[0] = denseOffsets[0];
            return new BytesVector(size, bytes.data(), offsets, nulls);
        }
        int[] sources = new int[size];
        for (int row = 0, next = 0, end = endOfValues(nulls, size); row < end; row++) {
            sources[row] = next;
            next += 1 - bit(nulls[row]);
        }
        return dense.take(sources, size).withNulls(nulls);
    }

    /** Null rows get {@code filler}. */
    static int[] spread(int[] dense, boolean[] nulls, int size, int filler) {
        int[] values = new int[size];
        int end = endOfValues(nulls, size);
        for (int row = 0, next = 0; row < end; row++) {
            int isNull = bit(nulls[row]);
            int value = dense[next];
            values[row] = value ^ ((value ^ filler) & -isNull);
            next += 1 - isNull;
        }
        Arrays.fill(values, end, size, filler);
        return values;
    }

    /** Sets the flags of the levels that are below {@code definition}, and returns how many they are. */
    static int flagNulls(int[] levels, int count, int definition, boolean[] nulls, int from) {
        int nullCount = 0;
        for (int i = 0; i < count; i++) {
            int isNull = (levels[i] - definition) >>> 31;
            nulls[from + i] = isNull != 0;
            nullCount += isNull;
        }
        return nullCount;
    }

    private static int bit(boolean flag) {
        return flag ? 1 : 0;
    }

    /** The row after the last one that is not null. */
    private static int endOfValues(boolean[] nulls, int size) {
        int end = size;
        while (nulls[end - 1]) {
            end--;
        }
        return end;
    }
}
