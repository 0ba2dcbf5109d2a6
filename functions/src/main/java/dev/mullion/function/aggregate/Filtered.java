package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;

/** An aggregate of the rows for which one more argument, the last, is true. */
record Filtered(Aggregator inner) implements Aggregator {
    @Override
    public String options() {
        return inner.options();
    }

    @Override
    public Accumulator create() {
        return new State(inner.create());
    }

    @Override
    public Accumulator read(Batch state) {
        return new State(inner.read(state));
    }

    @Override
    public int stateWidth() {
        return inner.stateWidth();
    }

    @Override
    public boolean isOrderSensitive() {
        return inner.isOrderSensitive();
    }

    private record State(Accumulator inner) implements Accumulator {
        @Override
        public void ensureGroups(int groups) {
            inner.ensureGroups(groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            int last = arguments.width() - 1;
            Batch values = arguments.selectRange(0, last);
            int[] kept = new int[arguments.size()];
            int count = Rows.whereTrue(arguments.column(last), kept);
            if (count == arguments.size()) {
                inner.add(groups, values);
            } else if (count > 0) {
                inner.add(Rows.pick(groups, kept, 0, count), values.take(kept, count));
            }
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            inner.merge(into, ((State) source).inner, from, count);
        }

        @Override
        public Batch write(int groups) {
            return inner.write(groups);
        }

        @Override
        public Vector result(int groups) {
            return inner.result(groups);
        }
    }
}
