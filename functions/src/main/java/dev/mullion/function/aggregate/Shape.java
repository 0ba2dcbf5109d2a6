package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;

/** The skewness of doubles, or their excess kurtosis. The one-pass formulas are Pébay's. */
record Shape(boolean kurtosis) implements Aggregator {
    // The columns of the state after the count: the mean, and the sums of powers of distances from it.
    private static final int MEAN = 1;
    private static final int SQUARES = 2;
    private static final int CUBES = 3;
    private static final int FOURTHS = 4;
    private static final int WIDTH = 5;

    @Override
    public Accumulator create() {
        return new State(kurtosis, new double[WIDTH][0]);
    }

    @Override
    public Accumulator read(Batch state) {
        return new State(kurtosis, Moments.read(state, WIDTH));
    }

    @Override
    public int stateWidth() {
        return WIDTH;
    }

    private static final class State extends Moments {
        private final boolean kurtosis;

        State(boolean kurtosis, double[][] moments) {
            super(moments);
            this.kurtosis = kurtosis;
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            double[] values = Doubles.of(arguments.column(0));
            boolean[] nulls = Nulls.inAny(arguments);
            for (int row = 0; row < arguments.size(); row++) {
                if (nulls == null || !nulls[row]) {
                    add(groups[row], values[row]);
                }
            }
        }

        private void add(int group, double value) {
            double distance = value - moments[MEAN][group];
            double step = distance / ++moments[COUNT][group];
            double squares = moments[SQUARES][group] + distance * (distance - step);
            double cubes = moments[CUBES][group] - 3 * step * squares + distance * (distance * distance - step * step);
            moments[MEAN][group] += step;
            moments[SQUARES][group] = squares;
            moments[CUBES][group] = cubes;
            moments[FOURTHS][group] = moments[FOURTHS][group]
                    - 4 * step * cubes
                    - 6 * (step * step) * squares
                    + distance * (distance * (distance * distance) - step * (step * step));
        }

        @Override
        void merge(int group, double[][] others, int other) {
            double own = moments[COUNT][group];
            double added = others[COUNT][other];
            double distance = others[MEAN][other] - moments[MEAN][group];
            double step = distance / (own + added);
            double between = distance * step * own * added;
            double ownSquares = moments[SQUARES][group];
            double addedSquares = others[SQUARES][other];
            moments[FOURTHS][group] += others[FOURTHS][other]
                    + between * step * step * (own * own - own * added + added * added)
                    + 6 * step * step * (own * own * addedSquares + added * added * ownSquares)
                    + 4 * step * (own * others[CUBES][other] - added * moments[CUBES][group]);
            moments[CUBES][group] += others[CUBES][other]
                    + between * step * (own - added)
                    + 3 * step * (own * addedSquares - added * ownSquares);
            moments[SQUARES][group] += addedSquares + between;
            moments[MEAN][group] += step * added;
            moments[COUNT][group] = own + added;
        }

        @Override
        boolean isDefined(int group) {
            return moments[SQUARES][group] != 0;
        }

        @Override
        double value(int group) {
            double count = moments[COUNT][group];
            double squares = moments[SQUARES][group];
            return kurtosis
                    ? count * moments[FOURTHS][group] / (squares * squares) - 3
                    : Math.sqrt(count) * moments[CUBES][group] / Math.sqrt(squares * squares * squares);
        }
    }
}
