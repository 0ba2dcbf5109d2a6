package dev.mullion.columns.vector;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A vector that stores each row. What it stores for a null row means nothing. */
public abstract sealed class FlatVector implements Vector
        permits BooleanVector,
                IntVector,
                LongVector,
                DoubleVector,
                Int128Vector,
                BytesVector,
                StructVector,
                ArrayVector,
                ObjectVector {
    final int size;
    private final boolean @Nullable [] nulls;

    FlatVector(int size, boolean @Nullable [] nulls) {
        this.size = size;
        this.nulls = nulls;
    }

    @Override
    public final int size() {
        return size;
    }

    /** Which rows are null, or null if none is. */
    public final boolean @Nullable [] nulls() {
        return nulls;
    }

    @Override
    public final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public final FlatVector flatten() {
        return this;
    }

    @Override
    public final FlatVector take(int[] rows, int from, int count) {
        return take(rows, from, count, Nulls.take(nulls, rows, from, count));
    }

    @Override
    public final FlatVector take(int[] rows, int count) {
        return take(rows, 0, count);
    }

    /** The same stored values under other null flags. */
    public abstract FlatVector withNulls(boolean @Nullable [] flags);

    abstract FlatVector take(int[] rows, int from, int count, boolean @Nullable [] flags);

    /** Joins {@code parts}, which have this vector's class and {@code total} rows in all. */
    abstract FlatVector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags);

    /** Copies one array of each part into {@code target}, end to end. */
    static <A> A join(List<FlatVector> parts, Function<FlatVector, A> array, A target) {
        int position = 0;
        for (FlatVector part : parts) {
            System.arraycopy(array.apply(part), 0, target, position, part.size);
            position += part.size;
        }
        return target;
    }
}
