package dev.mullion.function.aggregate;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import java.util.Arrays;

/** How two doubles vary together, over the rows that have both. It adds and merges as {@link Variance} does. */
record Covariance(Measure measure) implements Aggregator {
    private static final Condition DIVIDE_BY_ZERO = new Condition("DIVIDE_BY_ZERO", "22012");

    // The columns of the state: the means, and the sums of products of distances from them.
    private static final int COUNT = 0;
    private static final int MEAN_X = 1;
    private static final int MEAN_Y = 2;
    private static final int XY = 3;
    private static final int XX = 4;
    private static final int YY = 5;
    private static final int WIDTH = 6;

    /** What is computed. */
    enum Measure {
        POPULATION,
        SAMPLE,
        /** Pearson's coefficient, which is an error if either side is constant. */
        CORRELATION,
        CORRELATION_OR_NULL
    }

    @Override
    public Accumulator create() {
        return new State(measure, new double[WIDTH][0]);
    }

    @Override
    public Accumulator read(Batch state) {
        double[][] moments = new double[WIDTH][];
        Arrays.setAll(moments, column -> Doubles.of(state.column(column)));
        return new State(measure, moments);
    }

    @Override
    public int stateWidth() {
        return WIDTH;
    }

    private static final class State implements Accumulator {
        private final Measure measure;
        private final double[][] moments;

        State(Measure measure, double[][] moments) {
            this.measure = measure;
            this.moments = moments;
        }

        @Override
        public void ensureGroups(int groups) {
            for (int column = 0; column < WIDTH; column++) {
                moments[column] = Growth.ensure(moments[column], groups);
            }
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            double[] xs = Doubles.of(arguments.column(0));
            double[] ys = Doubles.of(arguments.column(1));
            boolean[] nulls = NullRows.of(arguments);
            for (int row = 0; row < arguments.size(); row++) {
                if (nulls == null || !nulls[row]) {
                    add(groups[row], xs[row], ys[row]);
                }
            }
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            double[][] others = ((State) source).moments;
            for (int i = 0; i < count; i++) {
                if (moments[COUNT][into[i]] == 0) {
                    for (int column = 0; column < WIDTH; column++) {
                        moments[column][into[i]] = others[column][from[i]];
                    }
                } else if (others[COUNT][from[i]] > 0) {
                    merge(into[i], others, from[i]);
                }
            }
        }

        @Override
        public Batch write(int groups) {
            Vector[] columns = new Vector[WIDTH];
            Arrays.setAll(columns, column -> new DoubleVector(groups, moments[column], null));
            return new Batch(groups, columns);
        }

        @Override
        public Vector result(int groups) {
            double[] results = new double[groups];
            boolean[] nulls = new boolean[groups];
            for (int group = 0; group < groups; group++) {
                double count = moments[COUNT][group];
                double divisor = switch (measure) {
                    case POPULATION -> count;
                    case SAMPLE -> Math.max(0, count - 1);
                    case CORRELATION, CORRELATION_OR_NULL ->
                        count < 2 ? 0 : Math.sqrt(moments[XX][group] * moments[YY][group]);
                };
                if (divisor == 0 && count > 1 && measure == Measure.CORRELATION) {
                    throw DIVIDE_BY_ZERO
                            .error("corr divides by zero, because one of its arguments is the same in every row.")
                            .hint("try_divide(covar_pop(x, y), stddev_pop(x) * stddev_pop(y)) gives NULL instead.");
                }
                nulls[group] = divisor == 0;
                results[group] = moments[XY][group] / divisor;
            }
            return new DoubleVector(groups, results, Nulls.ifAny(nulls, groups));
        }

        private void add(int group, double x, double y) {
            double count = ++moments[COUNT][group];
            double dx = x - moments[MEAN_X][group];
            double dy = y - moments[MEAN_Y][group];
            moments[MEAN_X][group] += dx / count;
            moments[MEAN_Y][group] += dy / count;
            moments[XY][group] += dx * (y - moments[MEAN_Y][group]);
            moments[XX][group] += dx * (x - moments[MEAN_X][group]);
            moments[YY][group] += dy * (y - moments[MEAN_Y][group]);
        }

        private void merge(int group, double[][] others, int other) {
            double own = moments[COUNT][group];
            double added = others[COUNT][other];
            double dx = others[MEAN_X][other] - moments[MEAN_X][group];
            double dy = others[MEAN_Y][other] - moments[MEAN_Y][group];
            double stepX = dx / (own + added);
            double stepY = dy / (own + added);
            moments[COUNT][group] = own + added;
            moments[MEAN_X][group] += stepX * added;
            moments[MEAN_Y][group] += stepY * added;
            moments[XY][group] += others[XY][other] + dx * stepY * own * added;
            moments[XX][group] += others[XX][other] + dx * stepX * own * added;
            moments[YY][group] += others[YY][other] + dy * stepY * own * added;
        }
    }
}
