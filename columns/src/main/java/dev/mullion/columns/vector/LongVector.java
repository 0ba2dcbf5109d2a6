package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Longs, timestamps, day-time intervals and decimals up to 18 digits. */
public final class LongVector extends FlatVector {
    private final long[] values;

    public LongVector(int size, long[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public long[] values() {
        return values;
    }

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public LongVector withNulls(boolean @Nullable [] flags) {
        return new LongVector(size, values, flags);
    }

    @Override
    LongVector take(int[] rows, int from, int count, boolean @Nullable [] flags) {
        return new LongVector(count, Rows.pick(values, rows, from, count), flags);
    }

    @Override
    LongVector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags) {
        return new LongVector(total, join(parts, part -> ((LongVector) part).values, new long[total]), flags);
    }
}
