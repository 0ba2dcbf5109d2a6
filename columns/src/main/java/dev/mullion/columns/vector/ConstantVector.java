package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value, or null, in every row. */
public final class ConstantVector implements Vector {
    private final FlatVector value;
    private final int size;
    private @Nullable FlatVector flat;

    /** Repeats the only row of {@code value}. */
    public ConstantVector(FlatVector value, int size) {
        this.value = value;
        this.size = size;
    }

    /** The value, as a vector of one row. */
    public FlatVector value() {
        return value;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Layout layout() {
        return value.layout();
    }

    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public FlatVector flatten() {
        FlatVector result = flat; // Threads may race here: each gets an equal vector, whose fields are final.
        if (result == null) {
            result = value instanceof LongVector longs && !isNull(0)
                    ? repeat(longs.values()[0])
                    : value.take(new int[size], size);
            flat = result;
        }
        return result;
    }

    private LongVector repeat(long number) {
        long[] values = new long[size];
        Arrays.fill(values, number);
        return new LongVector(size, values, null);
    }

    @Override
    public Vector take(int[] rows, int from, int count) {
        return slice(0, count);
    }

    @Override
    public Vector slice(int from, int count) {
        return count == size ? this : new ConstantVector(value, count);
    }
}
