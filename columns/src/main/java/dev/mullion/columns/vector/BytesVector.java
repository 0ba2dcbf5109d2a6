package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strings or binary values. Row {@code i} is {@code data[offsets[i], offsets[i + 1])}; offsets never fall. */
public final class BytesVector extends FlatVector {
    private final byte[] data;
    private final int[] offsets;

    public BytesVector(int size, byte[] data, int[] offsets, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.data = data;
        this.offsets = offsets;
    }

    public byte[] data() {
        return data;
    }

    public int[] offsets() {
        return offsets;
    }

    public Bytes get(int row) {
        return new Bytes(data, offsets[row], offsets[row + 1]);
    }

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public BytesVector withNulls(boolean @Nullable [] flags) {
        return new BytesVector(size, data, offsets, flags);
    }

    @Override
    BytesVector take(int[] rows, int from, int count, boolean @Nullable [] flags) {
        int[] taken = Offsets.take(offsets, rows, from, count);
        byte[] bytes = new byte[taken[count]];
        for (int i = 0; i < count; i++) {
            ByteWords.copy(data, offsets[rows[from + i]], bytes, taken[i], taken[i + 1] - taken[i]);
        }
        return new BytesVector(count, bytes, taken, flags);
    }

    @Override
    BytesVector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags) {
        int[] joined = Offsets.concat(parts, part -> ((BytesVector) part).offsets, total);
        byte[] bytes = new byte[joined[total]];
        int position = 0;
        for (FlatVector part : parts) {
            BytesVector source = (BytesVector) part;
            int length = source.offsets[source.size] - source.offsets[0];
            System.arraycopy(source.data, source.offsets[0], bytes, position, length);
            position += length;
        }
        return new BytesVector(total, bytes, joined, flags);
    }
}
