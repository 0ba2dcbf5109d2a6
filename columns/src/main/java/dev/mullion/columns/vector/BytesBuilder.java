package dev.mullion.columns.vector;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Builds a {@link BytesVector}: append the parts of a value, then end its row. */
public final class BytesBuilder {
    /** Enough for the rows by which the size of all can be judged. */
    private static final int FIRST_BYTES = 2048;

    private static final int MAX_GROWTH = 128;

    /** One long value among short ones must not be taken as a reason to fill the heap. */
    private static final int MAX_PROJECTED_BYTES = 16 << 20;

    private byte[] data;
    private int[] offsets;
    private int position;
    private int size;
    private @Nullable LongConsumer check;

    public BytesBuilder(int expectedRows) {
        this(expectedRows, (int) Math.min(FIRST_BYTES, 16L * expectedRows));
    }

    public BytesBuilder(int expectedRows, int expectedBytes) {
        data = new byte[expectedBytes];
        offsets = new int[expectedRows + 1];
    }

    /** Tells {@code limit} how many bytes are needed before each growth, so that it can refuse by throwing. */
    @CanIgnoreReturnValue
    public BytesBuilder checkedBy(LongConsumer limit) {
        check = limit;
        return this;
    }

    /** The array to write to, with room for {@code length} bytes at {@link #position()}. */
    public byte[] reserve(long length) {
        if (length > data.length - position) {
            grow(position + length);
        }
        return data;
    }

    public int position() {
        return position;
    }

    /** Accepts what was written to the reserved array up to {@code end}. */
    public void advanceTo(int end) {
        position = end;
    }

    public void append(byte value) {
        reserve(1)[position++] = value;
    }

    public void append(byte[] source, int start, int end) {
        System.arraycopy(source, start, reserve(end - start), position, end - start);
        position += end - start;
    }

    public void append(Bytes value) {
        append(value.array(), value.start(), value.end());
    }

    public void append(String text) {
        append(Bytes.of(text));
    }

    /** Ends the current row, which is empty if nothing was appended. */
    public void endRow() {
        if (++size == offsets.length) {
            growOffsets();
        }
        offsets[size] = position;
    }

    /** The number of ended rows. */
    public int size() {
        return size;
    }

    public Bytes get(int row) {
        return new Bytes(data, offsets[row], offsets[row + 1]);
    }

    /** The ended rows. Appending more later leaves the result as it is. */
    public BytesVector build(boolean @Nullable [] nulls) {
        return new BytesVector(size, data, offsets, nulls);
    }

    private void growOffsets() {
        if (check != null) {
            check.accept(position + (long) Integer.BYTES * size);
        }
        offsets = Arrays.copyOf(offsets, 2 * size);
    }

    private void grow(long needed) {
        if (check != null) {
            check.accept(needed);
        }
        Offsets.checkLength(needed);
        // Clearing new arrays is costly, so aim at the expected rows, if they are like those so far.
        long projected =
                size == 0 ? 0 : needed + (offsets.length - 1L - size) * (offsets[size] + offsets[size] / 16L) / size;
        long length = Math.max(
                needed + data.length / 2, Math.min(projected, Math.min(MAX_GROWTH * needed, MAX_PROJECTED_BYTES)));
        data = Arrays.copyOf(data, (int) Math.min(Offsets.MAX_LENGTH, length));
    }
}
