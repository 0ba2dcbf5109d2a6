package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program's own objects, as the DataStream API passes them. No SQL type has this layout, and it has no byte form. */
public final class ObjectVector extends FlatVector {
    private final @Nullable Object[] values;

    public ObjectVector(int size, @Nullable Object[] values) {
        this(size, values, null);
    }

    private ObjectVector(int size, @Nullable Object[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public @Nullable Object[] values() {
        return values;
    }

    @Override
    public Layout layout() {
        return Layout.OBJECT;
    }

    @Override
    public ObjectVector withNulls(boolean @Nullable [] flags) {
        return new ObjectVector(size, values, flags);
    }

    @Override
    ObjectVector take(int[] rows, int from, int count, boolean @Nullable [] flags) {
        @Nullable Object[] picked = new Object[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[rows[from + i]];
        }
        return new ObjectVector(count, picked, flags);
    }

    @Override
    ObjectVector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags) {
        return new ObjectVector(total, join(parts, part -> ((ObjectVector) part).values, new Object[total]), flags);
    }
}
