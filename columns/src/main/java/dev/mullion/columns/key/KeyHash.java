package dev.mullion.columns.key;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ByteWords;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;

/**
 * The hash of a key, which decides its key group. It depends on the values alone, not on their encoding or on the
 * process, because stored state is filed under it.
 */
public final class KeyHash {
    private static final long NULL = 0x5851F42D4C957F2DL;

    private KeyHash() {}

    /** A hash of each row, of which all bits are usable. */
    public static long[] of(Batch keys) {
        long[] hashes = new long[keys.size()];
        for (Vector column : keys.columns()) {
            long[] words = words(column);
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = mix(hashes[row] + words[row]);
            }
        }
        return hashes;
    }

    /** The hash of a key that is one BIGINT. */
    public static long of(long key) {
        return mix(key);
    }

    static long of(byte[] data, int start, int end) {
        long hash = (long) end - start;
        int position = start;
        for (; position <= end - Long.BYTES; position += Long.BYTES) {
            hash = mix(hash ^ (long) ByteWords.BIG_ENDIAN.get(data, position));
        }
        return mix(hash ^ ByteWords.head(data, position, end - position));
    }

    static long mix(long value) {
        long hash = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
        return (hash ^ (hash >>> 29)) * 0xBF58476D1CE4E5B9L;
    }

    private static long[] words(Vector column) {
        int size = column.size();
        if (column instanceof DictionaryVector encoded && encoded.dictionary().size() < size) {
            return Rows.pick(words(encoded.dictionary()), encoded.ids(), 0, size);
        }
        FlatVector flat = column.flatten();
        if (Sortable.fitsWord(flat.layout())) {
            return Sortable.words(flat);
        }
        BytesVector bytes = Sortable.bytes(flat);
        int[] offsets = bytes.offsets();
        long[] words = new long[size];
        for (int row = 0; row < size; row++) {
            words[row] = bytes.isNull(row) ? NULL : of(bytes.data(), offsets[row], offsets[row + 1]);
        }
        return words;
    }
}
