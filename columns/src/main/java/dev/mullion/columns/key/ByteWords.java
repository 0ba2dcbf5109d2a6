package dev.mullion.columns.key;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads strings eight bytes at a time. */
final class ByteWords {
    static final VarHandle BIG_ENDIAN = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private ByteWords() {}

    /** The {@code length} bytes at {@code start}, at most seven, in the top of a word whose other bytes are zero. */
    static long head(byte[] data, int start, int length) {
        if (start <= data.length - Long.BYTES) {
            return (long) BIG_ENDIAN.get(data, start) & ~(-1L >>> (8 * length));
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (data[start + i] & 0xFFL) << (56 - 8 * i);
        }
        return word;
    }
}
