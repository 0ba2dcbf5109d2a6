package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Booleans. */
public final class BooleanVector extends FlatVector {
    private final boolean[] values;

    public BooleanVector(int size, boolean[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public boolean[] values() {
        return values;
    }

    @Override
    public Layout layout() {
        return Layout.BOOLEAN;
    }

    @Override
    public BooleanVector withNulls(boolean @Nullable [] flags) {
        return new BooleanVector(size, values, flags);
    }

    @Override
    BooleanVector take(int[] rows, int from, int count, boolean @Nullable [] flags) {
        return new BooleanVector(count, Rows.pick(values, rows, from, count), flags);
    }

    @Override
    BooleanVector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags) {
        return new BooleanVector(total, join(parts, part -> ((BooleanVector) part).values, new boolean[total]), flags);
    }
}
