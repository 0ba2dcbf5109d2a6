package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;

/** A running aggregate of the rows for which one more argument, the last, is true. */
record RunningFilter(RunningAggregate inner) implements RunningAggregate {
    @Override
    public void ensureGroups(int groups) {
        inner.ensureGroups(groups);
    }

    @Override
    public void change(int[] groups, Batch arguments, boolean[] adds) {
        int last = arguments.width() - 1;
        int[] kept = new int[arguments.size()];
        int count = Rows.whereTrue(arguments.column(last), kept);
        if (count > 0) {
            inner.change(
                    Rows.pick(groups, kept, 0, count),
                    arguments.selectRange(0, last).take(kept, count),
                    Rows.pick(adds, kept, 0, count));
        }
    }

    @Override
    public Vector results(int[] groups) {
        return inner.results(groups);
    }

    @Override
    public Batch write(int[] groups) {
        return inner.write(groups);
    }

    @Override
    public void read(int[] groups, Batch state) {
        inner.read(groups, state);
    }

    @Override
    public int stateWidth() {
        return inner.stateWidth();
    }

    @Override
    public long footprint() {
        return inner.footprint();
    }
}
