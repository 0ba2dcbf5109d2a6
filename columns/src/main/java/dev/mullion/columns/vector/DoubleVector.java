package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Doubles and floats. */
public final class DoubleVector extends FlatVector {
    private final double[] values;

    public DoubleVector(int size, double[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public double[] values() {
        return values;
    }

    @Override
    public Layout layout() {
        return Layout.DOUBLE;
    }

    @Override
    public DoubleVector withNulls(boolean @Nullable [] flags) {
        return new DoubleVector(size, values, flags);
    }

    @Override
    DoubleVector take(int[] rows, int from, int count, boolean @Nullable [] flags) {
        return new DoubleVector(count, Rows.pick(values, rows, from, count), flags);
    }

    @Override
    DoubleVector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags) {
        return new DoubleVector(total, join(parts, part -> ((DoubleVector) part).values, new double[total]), flags);
    }
}
