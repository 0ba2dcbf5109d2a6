package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;

/** The least or the greatest string or binary value. */
record BytesExtreme(boolean greatest) implements Aggregator {
    @Override
    public Accumulator create() {
        return new State(new BytesRanking(greatest, false));
    }

    @Override
    public Accumulator read(Batch state) {
        Accumulator read = create();
        read.ensureGroups(state.size());
        read.add(Rows.range(0, state.size()), state);
        return read;
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    private record State(BytesRanking ranking) implements Accumulator {
        @Override
        public void ensureGroups(int groups) {
            ranking.ensureGroups(groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            ranking.add(groups, arguments.column(0), new int[arguments.size()]);
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            ranking.merge(into, ((State) source).ranking, from, count, new int[count]);
        }

        @Override
        public Batch write(int groups) {
            return new Batch(groups, result(groups));
        }

        @Override
        public Vector result(int groups) {
            return ranking.write(groups);
        }
    }
}
