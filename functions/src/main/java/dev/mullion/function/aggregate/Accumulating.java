package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;

/** A running aggregate whose rows are never withdrawn: the accumulator itself. */
final class Accumulating implements RunningAggregate {
    private final Aggregator aggregator;
    private final Accumulator accumulator;
    private long rows;

    Accumulating(Aggregator aggregator) {
        this.aggregator = aggregator;
        accumulator = aggregator.create();
    }

    /** A new accumulator with some groups of {@code source}, where a negative number gives an empty group. */
    static Accumulator copy(Aggregator aggregator, Accumulator source, int[] groups) {
        int[] into = new int[groups.length];
        int count = 0;
        for (int i = 0; i < groups.length; i++) {
            into[count] = i;
            count += groups[i] < 0 ? 0 : 1;
        }
        Accumulator copy = aggregator.create();
        copy.ensureGroups(groups.length);
        copy.merge(into, source, count == groups.length ? groups : Rows.pick(groups, into, 0, count), count);
        return copy;
    }

    Accumulator accumulator() {
        return accumulator;
    }

    @Override
    public void ensureGroups(int groups) {
        accumulator.ensureGroups(groups);
    }

    @Override
    public void change(int[] groups, Batch arguments, boolean[] adds) {
        accumulator.add(groups, arguments);
        rows += arguments.size();
    }

    @Override
    public Vector results(int[] groups) {
        return copy(aggregator, accumulator, groups).result(groups.length);
    }

    @Override
    public Batch write(int[] groups) {
        return copy(aggregator, accumulator, groups).write(groups.length);
    }

    @Override
    public void read(int[] groups, Batch state) {
        accumulator.merge(groups, aggregator.read(state), Rows.range(0, groups.length), groups.length);
        if (aggregator instanceof Holistic) {
            rows += ((ArrayVector) state.column(0).flatten()).elements().size();
        }
    }

    @Override
    public int stateWidth() {
        return aggregator.stateWidth();
    }

    @Override
    public long footprint() {
        return aggregator instanceof Holistic ? rows : 0;
    }
}
