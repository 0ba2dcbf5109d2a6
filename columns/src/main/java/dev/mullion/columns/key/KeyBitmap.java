package dev.mullion.columns.key;

import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;
import java.util.List;

/** A bit for each number from the least key to the greatest. */
final class KeyBitmap implements KeySet {
    private final long min;

    /** The bits in use. The next one is clear, and stands for every number outside them. */
    private final long length;

    private final long[] words;

    KeyBitmap(List<FlatVector> parts, KeyExtent extent) {
        min = extent.min();
        length = extent.max() - min + 1;
        words = new long[(int) (length >>> 6) + 1];
        for (FlatVector part : parts) {
            long[] keys = Sortable.words(part);
            for (int row = 0; row < part.size(); row++) {
                if (!part.isNull(row)) {
                    long bit = keys[row] - min;
                    words[(int) (bit >>> 6)] |= 1L << bit;
                }
            }
        }
    }

    @Override
    public boolean isEmpty() {
        return (words[0] & 1) == 0; // The least key has the first bit.
    }

    @Override
    public int select(Vector values, int[] rows) {
        FlatVector flat = values.flatten();
        long[] keys = Sortable.words(flat);
        int size = flat.size();
        int count = 0;
        for (int row = 0; row < size; row++) {
            long bit = bitOf(keys[row]);
            rows[count] = row;
            count += (int) (words[(int) (bit >>> 6)] >>> bit) & 1;
        }
        return flat.nulls() == null ? count : withoutNulls(flat, rows, count);
    }

    private static int withoutNulls(FlatVector values, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += values.isNull(rows[i]) ? 0 : 1;
        }
        return kept;
    }

    @Override
    public boolean overlaps(long from, long to) {
        long max = min + length - 1;
        if (to < min || from > max) {
            return false;
        }
        long first = Math.max(from, min) - min;
        long last = Math.min(to, max) - min;
        int index = (int) (first >>> 6);
        long word = words[index] & (-1L << first);
        while (word == 0 && index < last >>> 6) {
            word = words[++index];
        }
        return word != 0 && 64L * index + Long.numberOfTrailingZeros(word) <= last;
    }

    long[] words() {
        return words;
    }

    long bitOf(long key) {
        long bit = key - min;
        return bit + Long.MIN_VALUE < length + Long.MIN_VALUE ? bit : length;
    }
}
