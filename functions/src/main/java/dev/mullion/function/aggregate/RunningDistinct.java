package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Multiset;
import java.util.List;

/** A running aggregate that sees only the first of equal rows to come, and the last to go. */
final class RunningDistinct implements RunningAggregate {
    private final RunningAggregate inner;
    private final GroupMultisets rows;

    RunningDistinct(RunningAggregate inner, List<DataType> types) {
        this.inner = inner;
        rows = new GroupMultisets(types, Multiset.Kind.DISTINCT);
    }

    @Override
    public void ensureGroups(int groups) {
        inner.ensureGroups(groups);
    }

    @Override
    public void change(int[] groups, Batch arguments, boolean[] adds) {
        Multiset.Changes changes = rows.apply(groups, arguments, adds);
        int[] kept = new int[arguments.size()];
        int count = Rows.whereTrue(new BooleanVector(kept.length, changes.decisive(), null), kept);
        if (count > 0) {
            // The stored rows, since the last to go may be another zero than the first to come.
            inner.change(
                    Rows.pick(groups, kept, 0, count),
                    rows.arguments(Rows.pick(changes.entries(), kept, 0, count), count),
                    Rows.pick(adds, kept, 0, count));
        }
    }

    @Override
    public Vector results(int[] groups) {
        return inner.results(groups);
    }

    @Override
    public Batch write(int[] groups) {
        return new Batch(groups.length, rows.write(groups));
    }

    @Override
    public void read(int[] groups, Batch state) {
        GroupMultisets.Loaded loaded = rows.read(groups, state.column(0));
        int size = loaded.arguments().size();
        if (size > 0) {
            inner.change(loaded.groups(), loaded.arguments(), Growth.ensure(new boolean[0], size, true));
        }
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    @Override
    public long footprint() {
        return rows.footprint();
    }
}
