package dev.mullion.function.aggregate;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Accumulator;

/** A running aggregate that subtracts withdrawn rows. It counts each group's values, to know when none is left. */
final class Retracting implements RunningAggregate {
    private final Retractable aggregator;
    private final Accumulating totals;
    private long[] values = new long[0];

    Retracting(Retractable aggregator) {
        this.aggregator = aggregator;
        totals = new Accumulating(aggregator);
    }

    @Override
    public void ensureGroups(int groups) {
        totals.ensureGroups(groups);
        values = Growth.ensure(values, groups);
    }

    @Override
    public void change(int[] groups, Batch arguments, boolean[] adds) {
        boolean[] nulls = Nulls.inAny(arguments);
        int[] added = new int[arguments.size()];
        int[] withdrawn = new int[arguments.size()];
        int additions = 0;
        int withdrawals = 0;
        for (int row = 0; row < arguments.size(); row++) {
            if (nulls != null && nulls[row]) {
                continue;
            }
            if (adds[row]) {
                values[groups[row]]++;
                added[additions++] = row;
            } else if (values[groups[row]] > 0) {
                values[groups[row]]--;
                withdrawn[withdrawals++] = row;
            }
        }
        Accumulator accumulator = totals.accumulator();
        accumulator.add(Rows.pick(groups, added, 0, additions), arguments.take(added, additions));
        aggregator.retract(
                accumulator, Rows.pick(groups, withdrawn, 0, withdrawals), arguments.take(withdrawn, withdrawals));
    }

    @Override
    public Vector results(int[] groups) {
        int[] filled = new int[groups.length];
        for (int i = 0; i < filled.length; i++) {
            filled[i] = values[groups[i]] > 0 ? groups[i] : -1;
        }
        return totals.results(filled);
    }

    @Override
    public Batch write(int[] groups) {
        return totals.write(groups)
                .append(new LongVector(groups.length, Rows.pick(values, groups, 0, groups.length), null));
    }

    @Override
    public void read(int[] groups, Batch state) {
        totals.read(groups, state.selectRange(0, totals.stateWidth()));
        long[] counts = Sortable.words(state.column(totals.stateWidth()).flatten());
        for (int i = 0; i < groups.length; i++) {
            values[groups[i]] = counts[i];
        }
    }

    @Override
    public int stateWidth() {
        return totals.stateWidth() + 1;
    }

    @Override
    public long footprint() {
        return 0;
    }
}
