package dev.mullion.function.aggregate;

import static dev.mullion.function.kernel.FunctionConditions.DIVIDE_BY_ZERO;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;

/** How two doubles vary together, over the rows that have both. It adds and merges as {@link Variance} does. */
record Covariance(Measure measure) implements Aggregator {
    // The columns of the state after the count: the means, and the sums of products of distances from them.
    private static final int MEAN_X = 1;
    private static final int MEAN_Y = 2;
    private static final int XY = 3;
    private static final int XX = 4;
    private static final int YY = 5;
    private static final int WIDTH = 6;

    /** What is computed. The last six describe the least-squares line that gives the second argument from the first. */
    enum Measure {
        POPULATION,
        SAMPLE,
        /** Pearson's coefficient, which is an error if either side is constant. */
        CORRELATION,
        CORRELATION_OR_NULL,
        SLOPE,
        INTERCEPT,
        DETERMINATION,
        SUM_XX,
        SUM_XY,
        SUM_YY
    }

    @Override
    public Accumulator create() {
        return new State(measure, new double[WIDTH][0]);
    }

    @Override
    public Accumulator read(Batch state) {
        return new State(measure, Moments.read(state, WIDTH));
    }

    @Override
    public int stateWidth() {
        return WIDTH;
    }

    private static final class State extends Moments {
        private final Measure measure;

        State(Measure measure, double[][] moments) {
            super(moments);
            this.measure = measure;
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            double[] xs = Doubles.of(arguments.column(0));
            double[] ys = Doubles.of(arguments.column(1));
            boolean[] nulls = Nulls.inAny(arguments);
            for (int row = 0; row < arguments.size(); row++) {
                if (nulls == null || !nulls[row]) {
                    add(groups[row], xs[row], ys[row]);
                }
            }
        }

        @Override
        boolean isDefined(int group) {
            double count = moments[COUNT][group];
            boolean varies = moments[XX][group] * moments[YY][group] != 0;
            if (measure == Measure.CORRELATION && count > 1 && !varies) {
                throw DIVIDE_BY_ZERO
                        .error("corr divides by zero, because one of its arguments is the same in every row.")
                        .hint("try_divide(covar_pop(x, y), stddev_pop(x) * stddev_pop(y)) gives NULL instead.");
            }
            return switch (measure) {
                case POPULATION, SUM_XX, SUM_XY, SUM_YY -> count > 0;
                case SAMPLE -> count > 1;
                case CORRELATION, CORRELATION_OR_NULL -> count > 1 && varies;
                case SLOPE, INTERCEPT, DETERMINATION -> moments[XX][group] != 0;
            };
        }

        @Override
        double value(int group) {
            double xy = moments[XY][group];
            double xx = moments[XX][group];
            double yy = moments[YY][group];
            return switch (measure) {
                case POPULATION -> xy / moments[COUNT][group];
                case SAMPLE -> xy / (moments[COUNT][group] - 1);
                case CORRELATION, CORRELATION_OR_NULL -> xy / Math.sqrt(xx * yy);
                case SLOPE -> xy / xx;
                case INTERCEPT -> moments[MEAN_Y][group] - xy / xx * moments[MEAN_X][group];
                case DETERMINATION -> yy == 0 ? 1 : Math.pow(xy / Math.sqrt(xx * yy), 2);
                case SUM_XX -> xx;
                case SUM_XY -> xy;
                case SUM_YY -> yy;
            };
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

        @Override
        void merge(int group, double[][] others, int other) {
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
