package dev.mullion.columns.vector;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A view of one string or binary value: {@code array[start, end)}. A loop makes one for each row, and the JIT removes
 * it again.
 */
public record Bytes(byte[] array, int start, int end) implements Comparable<Bytes> {
    public static Bytes of(String text) {
        byte[] array = text.getBytes(StandardCharsets.UTF_8);
        return new Bytes(array, 0, array.length);
    }

    public int length() {
        return end - start;
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(array, start, end);
    }

    @Override
    public int compareTo(Bytes other) {
        int common = Math.min(length(), other.length());
        if (!isFewWords(common)) {
            return Arrays.compareUnsigned(array, start, end, other.array, other.start, other.end);
        }
        int at = 0;
        while (at < common - Long.BYTES && word(at) == other.word(at)) {
            at += Long.BYTES;
        }
        at = Math.min(at, common - Long.BYTES);
        int order = Long.compareUnsigned(word(at), other.word(at));
        return order != 0 ? order : length() - other.length();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Bytes that) || length() != that.length()) {
            return false;
        }
        if (!isFewWords(length())) {
            return Arrays.equals(array, start, end, that.array, that.start, that.end);
        }
        int last = length() - Long.BYTES;
        int second = Math.min(last, Long.BYTES);
        int third = Math.min(last, 2 * Long.BYTES);
        return ((word(0) ^ that.word(0))
                        | (word(second) ^ that.word(second))
                        | (word(third) ^ that.word(third))
                        | (word(last) ^ that.word(last)))
                == 0;
    }

    /** Up to four words, which may overlap, are compared in less time than the JDK takes to set out. */
    private static boolean isFewWords(int length) {
        return length >= Long.BYTES && length <= 4 * Long.BYTES;
    }

    private long word(int offset) {
        return (long) ByteWords.BIG_ENDIAN.get(array, start + offset);
    }

    @Override
    public int hashCode() {
        // The usual factor of 31 is less than a byte, and would give the bytes of nearby numbers the same few hashes.
        int hash = 1;
        for (int i = start; i < end; i++) {
            hash = hash * 0x9E3779B1 + array[i];
        }
        return hash;
    }

    /** The value read as UTF-8. */
    @Override
    public String toString() {
        return new String(array, start, length(), StandardCharsets.UTF_8);
    }
}
