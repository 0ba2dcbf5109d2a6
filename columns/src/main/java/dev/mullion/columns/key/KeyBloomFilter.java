package dev.mullion.columns.key;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;
import java.util.List;

/** Sets three bits of one word for each key, so that asking costs one read of memory. */
final class KeyBloomFilter implements KeySet {
    private static final int KEYS_PER_WORD = 4;
    private static final int MAX_WORDS = 1 << 23;

    private final KeyExtent extent;
    private final long[] words;

    KeyBloomFilter(List<FlatVector> parts, KeyExtent extent) {
        this.extent = extent;
        words = new long[(int) Math.min(MAX_WORDS, 2 * Long.highestOneBit(extent.count() / KEYS_PER_WORD + 1))];
        for (FlatVector part : parts) {
            for (long hash : KeyHash.of(new Batch(part.size(), part))) {
                words[indexOf(hash)] |= bitsOf(hash);
            }
        }
    }

    @Override
    public boolean isEmpty() {
        return extent.count() == 0;
    }

    @Override
    public int select(Vector values, int[] rows) {
        long[] hashes = KeyHash.of(new Batch(values.size(), values));
        int count = 0;
        for (int row = 0; row < hashes.length; row++) {
            rows[count] = row;
            count += (bitsOf(hashes[row]) & ~words[indexOf(hashes[row])]) == 0 ? 1 : 0;
        }
        return count;
    }

    @Override
    public boolean overlaps(long min, long max) {
        return min <= extent.max() && max >= extent.min();
    }

    private int indexOf(long hash) {
        return (int) (hash >>> 41) & (words.length - 1);
    }

    private static long bitsOf(long hash) {
        return 1L << (hash >>> 23) | 1L << (hash >>> 29) | 1L << (hash >>> 35);
    }
}
