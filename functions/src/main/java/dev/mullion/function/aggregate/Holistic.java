package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.Ranges;
import java.util.List;
import java.util.Optional;

/**
 * An aggregate that needs all the values of a group at once.
 *
 * @param types the types of the arguments
 * @param distinct whether only the first of equal rows is kept
 */
record Holistic(List<DataType> types, boolean distinct, Summary summary) implements Aggregator {
    @Override
    public Accumulator create() {
        return new State(summary, new GroupRows(types, distinct));
    }

    @Override
    public Accumulator read(Batch state) {
        GroupRows rows = new GroupRows(types, distinct);
        rows.read(state.column(0));
        return new State(summary, rows);
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    @Override
    public boolean isOrderSensitive() {
        return summary.isOrderSensitive();
    }

    @Override
    public Optional<Vector> overFrames(Batch arguments, Ranges frames) {
        if (!distinct) {
            return summary.overFrames(arguments, frames);
        }
        return frames.growing() ? Optional.of(DistinctFrames.of(this, arguments, frames)) : Optional.empty();
    }

    @Override
    public Optional<Vector> overGroups(Accumulator source, int[] groups, Ranges ranges) {
        return distinct && summary.equals(new Summary.Delegate(new Count(false)))
                ? Optional.of(DistinctCounts.of(this, source, groups, ranges))
                : Optional.empty();
    }

    private record State(Summary summary, GroupRows rows) implements Accumulator {
        @Override
        public void ensureGroups(int groups) {
            rows.ensureGroups(groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            boolean[] nulls = summary.skipsNulls() ? Nulls.inAny(arguments) : null;
            if (nulls == null) {
                rows.add(groups, arguments);
            } else {
                int[] kept = new int[arguments.size()];
                int count = Rows.whereNotNull(nulls, kept);
                rows.add(Rows.pick(groups, kept, 0, count), arguments.take(kept, count));
            }
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            rows.merge(into, ((State) source).rows, from, count);
        }

        @Override
        public Batch write(int groups) {
            return new Batch(groups, rows.write(groups));
        }

        @Override
        public Vector result(int groups) {
            return rows.mapChunks(groups, summary::of);
        }
    }
}
