package dev.mullion.columns.key;

import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;
import java.util.List;
import java.util.Optional;

/**
 * Numbers integers that lie close together by their rank. That needs no hash and under two bits for each number in
 * their range, so it stays in the cache where a hash table would not. It is read-only, so threads may share it.
 */
public final class DenseKeys {
    private final KeyBitmap bitmap;

    /** For each word of the bitmap, the number of keys before it. */
    private final int[] ranks;

    private final int size;

    private DenseKeys(KeyBitmap bitmap) {
        this.bitmap = bitmap;
        long[] words = bitmap.words();
        ranks = new int[words.length];
        int count = 0;
        for (int index = 0; index < words.length; index++) {
            ranks[index] = count;
            count += Long.bitCount(words[index]);
        }
        size = count;
    }

    /** The values other than null, or nothing unless they are integers that lie close together. */
    public static Optional<DenseKeys> of(FlatVector keys) {
        KeyExtent extent = KeyExtent.of(List.of(keys));
        return extent.isDense() ? Optional.of(new DenseKeys(new KeyBitmap(List.of(keys), extent))) : Optional.empty();
    }

    public int size() {
        return size;
    }

    /** The number of each row's key, or -1 for null and for a key that is not among these. */
    public int[] find(Vector keys) {
        FlatVector flat = keys.flatten();
        long[] values = Sortable.words(flat);
        long[] words = bitmap.words();
        int[] numbers = new int[flat.size()];
        for (int row = 0; row < numbers.length; row++) {
            long bit = bitmap.bitOf(values[row]);
            int index = (int) (bit >>> 6);
            long upToKey = words[index] << ~bit; // The key's own bit is now the sign.
            numbers[row] = (ranks[index] + Long.bitCount(upToKey) - 1) | (int) (~upToKey >> 63);
        }
        boolean[] nulls = flat.nulls();
        for (int row = 0; nulls != null && row < numbers.length; row++) {
            numbers[row] = nulls[row] ? -1 : numbers[row];
        }
        return numbers;
    }
}
