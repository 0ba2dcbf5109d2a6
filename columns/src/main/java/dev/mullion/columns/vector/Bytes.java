package dev.mullion.columns.vector;

import java.nio.ByteBuffer;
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
        return Arrays.compareUnsigned(array, start, end, other.array, other.start, other.end);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes that && Arrays.equals(array, start, end, that.array, that.start, that.end);
    }

    @Override
    public int hashCode() {
        return ByteBuffer.wrap(array, start, length()).hashCode();
    }

    /** The value read as UTF-8. */
    @Override
    public String toString() {
        return new String(array, start, length(), StandardCharsets.UTF_8);
    }
}
