package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import java.util.Arrays;

/** An accumulator of statistical moments: columns of doubles, of which the first counts the rows. */
abstract class Moments implements Accumulator {
    static final int COUNT = 0;

    final double[][] moments;

    Moments(double[][] moments) {
        this.moments = moments;
    }

    static double[][] read(Batch state, int width) {
        double[][] moments = new double[width][];
        Arrays.setAll(moments, column -> Doubles.of(state.column(column)));
        return moments;
    }

    /** Joins two groups that both have rows. */
    abstract void merge(int group, double[][] others, int other);

    /** Whether the group has a result. */
    abstract boolean isDefined(int group);

    abstract double value(int group);

    @Override
    public final void ensureGroups(int groups) {
        for (int column = 0; column < moments.length; column++) {
            moments[column] = Growth.ensure(moments[column], groups);
        }
    }

    @Override
    public final void merge(int[] into, Accumulator source, int[] from, int count) {
        double[][] others = ((Moments) source).moments;
        for (int i = 0; i < count; i++) {
            if (moments[COUNT][into[i]] == 0) {
                for (int column = 0; column < moments.length; column++) {
                    moments[column][into[i]] = others[column][from[i]];
                }
            } else if (others[COUNT][from[i]] > 0) {
                merge(into[i], others, from[i]);
            }
        }
    }

    @Override
    public final Batch write(int groups) {
        Vector[] columns = new Vector[moments.length];
        Arrays.setAll(columns, column -> new DoubleVector(groups, moments[column], null));
        return new Batch(groups, columns);
    }

    @Override
    public final Vector result(int groups) {
        double[] results = new double[groups];
        boolean[] nulls = new boolean[groups];
        for (int group = 0; group < groups; group++) {
            nulls[group] = !isDefined(group);
            results[group] = value(group);
        }
        return new DoubleVector(groups, results, Nulls.ifAny(nulls, groups));
    }
}
