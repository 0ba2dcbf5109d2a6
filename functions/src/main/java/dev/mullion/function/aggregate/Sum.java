package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;
import org.jspecify.annotations.Nullable;

/**
 * The sum of numbers or intervals.
 *
 * @param type the result's type
 */
record Sum(Totals.Kind kind, DataType type, Overflow overflow) implements Retractable {
    @Override
    public Accumulator create() {
        return new State(this, kind.create(), new Presence());
    }

    @Override
    public Accumulator read(Batch state) {
        return new State(this, kind.read(state), Presence.read(state.column(0).flatten()));
    }

    @Override
    public int stateWidth() {
        return kind.width();
    }

    @Override
    public boolean isExact() {
        return kind != Totals.Kind.DOUBLE;
    }

    @Override
    public void retract(Accumulator accumulator, int[] groups, Batch arguments) {
        ((ExactTotals) ((State) accumulator).totals)
                .subtract(groups, arguments.column(0).flatten());
    }

    /** Whether the state's first column is the result. */
    private boolean isFinished(Totals totals) {
        return totals instanceof DoubleTotals
                || overflow == Overflow.WRAP
                || (totals instanceof LongTotals longs
                        && longs.neverWrapped()
                        && (type == ScalarType.BIGINT || type instanceof DayTimeType));
    }

    private Vector finish(ExactTotals totals, boolean @Nullable [] empty, int groups) {
        ExactRange range = ExactRange.of(type);
        ExactResults results = new ExactResults(type, groups);
        for (int group = 0; group < groups; group++) {
            if (empty != null && empty[group]) {
                continue;
            }
            if (!range.holds(totals, group)) {
                if (overflow == Overflow.RAISE) {
                    throw ExactResults.sumOverflow("sum", type);
                }
            } else if (totals.fitsLong(group)) {
                results.set(group, totals.low(group));
            } else {
                results.set(group, totals.get(group));
            }
        }
        return results.build();
    }

    private record State(Sum sum, Totals totals, Presence presence) implements Accumulator {
        @Override
        public void ensureGroups(int groups) {
            totals.ensureGroups(groups);
            presence.ensureGroups(groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            FlatVector values = arguments.column(0).flatten();
            totals.add(groups, values);
            presence.add(groups, values.nulls(), values.size());
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            totals.merge(into, ((State) source).totals, from, count);
            presence.merge(into, ((State) source).presence, from, count);
        }

        @Override
        public Batch write(int groups) {
            return totals.write(groups, presence.nulls(groups));
        }

        @Override
        public Vector result(int groups) {
            return sum.isFinished(totals)
                    ? write(groups).column(0)
                    : sum.finish((ExactTotals) totals, presence.nulls(groups), groups);
        }
    }
}
