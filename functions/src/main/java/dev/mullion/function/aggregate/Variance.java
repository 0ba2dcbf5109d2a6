package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;

/**
 * The variance of doubles, or its root. Rows are added by Welford's method and states merged by Chan's, so no two
 * large sums are ever subtracted.
 *
 * @param sample whether the divisor is one less than the number of values
 */
record Variance(boolean sample, boolean root) implements Aggregator {
    @Override
    public Accumulator create() {
        return new State(this);
    }

    @Override
    public Accumulator read(Batch state) {
        State read = new State(this);
        read.counts = Doubles.of(state.column(0));
        read.means = Doubles.of(state.column(1));
        read.squares = Doubles.of(state.column(2));
        return read;
    }

    @Override
    public int stateWidth() {
        return 3;
    }

    private static final class State implements Accumulator {
        private final Variance variance;
        private double[] counts = new double[0];
        private double[] means = new double[0];

        /** The sums of squared distances from the mean. */
        private double[] squares = new double[0];

        State(Variance variance) {
            this.variance = variance;
        }

        @Override
        public void ensureGroups(int groups) {
            counts = Growth.ensure(counts, groups);
            means = Growth.ensure(means, groups);
            squares = Growth.ensure(squares, groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            double[] values = Doubles.of(arguments.column(0));
            boolean[] nulls = Nulls.inAny(arguments);
            for (int row = 0; row < arguments.size(); row++) {
                if (nulls == null || !nulls[row]) {
                    int group = groups[row];
                    double distance = values[row] - means[group];
                    double step = distance / ++counts[group];
                    means[group] += step;
                    squares[group] += distance * (distance - step);
                }
            }
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            State other = (State) source;
            for (int i = 0; i < count; i++) {
                int group = into[i];
                double own = counts[group];
                double added = other.counts[from[i]];
                if (own == 0) {
                    means[group] = other.means[from[i]];
                    squares[group] = other.squares[from[i]];
                } else if (added > 0) {
                    double distance = other.means[from[i]] - means[group];
                    double step = distance / (own + added);
                    means[group] += step * added;
                    squares[group] = squares[group] + other.squares[from[i]] + distance * step * own * added;
                }
                counts[group] = own + added;
            }
        }

        @Override
        public Batch write(int groups) {
            return new Batch(
                    groups,
                    new DoubleVector(groups, counts, null),
                    new DoubleVector(groups, means, null),
                    new DoubleVector(groups, squares, null));
        }

        @Override
        public Vector result(int groups) {
            double[] results = new double[groups];
            boolean[] nulls = new boolean[groups];
            for (int group = 0; group < groups; group++) {
                double divisor = counts[group] - (variance.sample ? 1 : 0);
                nulls[group] = divisor <= 0;
                results[group] = variance.root ? Math.sqrt(squares[group] / divisor) : squares[group] / divisor;
            }
            return new DoubleVector(groups, results, Nulls.ifAny(nulls, groups));
        }
    }
}
