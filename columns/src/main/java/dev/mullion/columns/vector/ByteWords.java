package dev.mullion.columns.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and copies strings eight bytes at a time. */
public final class ByteWords {
    public static final VarHandle BIG_ENDIAN = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    public static final VarHandle LITTLE_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** With so many bytes to spare in both arrays, {@link #copy} takes its quick way. */
    public static final int SHORT = 4 * Long.BYTES;

    private static final VarHandle NATIVE = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private ByteWords() {}

    /** A short value goes as whole words, which is faster than a call. The next value must overwrite what is too much. */
    public static void copy(byte[] source, int from, byte[] target, int to, int length) {
        if (length <= SHORT && from <= source.length - SHORT && to <= target.length - SHORT) {
            for (int i = 0; i < SHORT; i += Long.BYTES) {
                NATIVE.set(target, to + i, (long) NATIVE.get(source, from + i));
            }
        } else {
            System.arraycopy(source, from, target, to, length);
        }
    }

    /** The {@code length} bytes at {@code start}, at most seven, in the top of a word whose other bytes are zero. */
    public static long head(byte[] data, int start, int length) {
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
