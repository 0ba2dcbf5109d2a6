package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Rows;
import org.jspecify.annotations.Nullable;

/** Floating-point sums, also of integers. */
final class DoubleTotals implements Totals {
    private double[] sums = new double[0];

    static DoubleTotals read(Batch state) {
        DoubleVector column = (DoubleVector) state.column(0).flatten();
        DoubleTotals read = new DoubleTotals();
        if (column.nulls() == null) {
            read.sums = column.values();
        } else {
            read.ensureGroups(state.size());
            read.add(Rows.range(0, state.size()), column);
        }
        return read;
    }

    @Override
    public void ensureGroups(int groups) {
        sums = Growth.ensure(sums, groups);
    }

    @Override
    public void add(int[] groups, FlatVector vector) {
        double[] values = Doubles.of(vector);
        boolean[] nulls = vector.nulls();
        double[] totals = sums;
        int size = vector.size();
        if (nulls == null && SingleGroup.takesAll(groups, size)) {
            totals[groups[0]] = sum(totals[groups[0]], values, size);
            return;
        }
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                totals[groups[row]] += values[row];
            }
        }
    }

    @Override
    public void merge(int[] into, Totals source, int[] from, int count) {
        double[] totals = sums;
        double[] others = ((DoubleTotals) source).sums;
        for (int i = 0; i < count; i++) {
            totals[into[i]] += others[from[i]];
        }
    }

    @Override
    public Batch write(int groups, boolean @Nullable [] nulls) {
        return new Batch(groups, new DoubleVector(groups, sums, nulls));
    }

    double get(int group) {
        return sums[group];
    }

    private static double sum(double start, double[] values, int size) {
        double sum = start;
        for (int row = 0; row < size; row++) {
            sum += values[row];
        }
        return sum;
    }
}
