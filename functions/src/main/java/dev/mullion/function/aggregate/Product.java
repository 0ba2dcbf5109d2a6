package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;

/** The product of doubles. */
record Product() implements Aggregator {
    private static final int PRODUCT = 1;
    private static final int WIDTH = 2;

    @Override
    public Accumulator create() {
        return new State(new double[WIDTH][0]);
    }

    @Override
    public Accumulator read(Batch state) {
        return new State(Moments.read(state, WIDTH));
    }

    @Override
    public int stateWidth() {
        return WIDTH;
    }

    private static final class State extends Moments {
        State(double[][] moments) {
            super(moments);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            double[] values = Doubles.of(arguments.column(0));
            boolean[] nulls = Nulls.inAny(arguments);
            double[] products = moments[PRODUCT];
            for (int row = 0; row < arguments.size(); row++) {
                if (nulls == null || !nulls[row]) {
                    int group = groups[row];
                    products[group] = moments[COUNT][group]++ == 0 ? values[row] : products[group] * values[row];
                }
            }
        }

        @Override
        void merge(int group, double[][] others, int other) {
            moments[PRODUCT][group] *= others[PRODUCT][other];
            moments[COUNT][group] += others[COUNT][other];
        }

        @Override
        boolean isDefined(int group) {
            return moments[COUNT][group] > 0;
        }

        @Override
        double value(int group) {
            return moments[PRODUCT][group];
        }
    }
}
