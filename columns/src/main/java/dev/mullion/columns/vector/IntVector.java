package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Integers up to 32 bits, dates and year-month intervals. */
public final class IntVector extends FlatVector {
    private final int[] values;

    public IntVector(int size, int[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public int[] values() {
        return values;
    }

    @Override
    public Layout layout() {
        return Layout.INT;
    }

    @Override
    public IntVector withNulls(boolean @Nullable [] flags) {
        return new IntVector(size, values, flags);
    }

    @Override
    IntVector take(int[] rows, int from, int count, boolean @Nullable [] flags) {
        return new IntVector(count, Rows.pick(values, rows, from, count), flags);
    }

    @Override
    IntVector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags) {
        return new IntVector(total, join(parts, part -> ((IntVector) part).values, new int[total]), flags);
    }
}
