package dev.mullion.python.udf;

import dev.mullion.columns.vector.Batch;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.planner.plan.UserCode;
import dev.mullion.python.worker.Task;
import java.util.Arrays;

/** A function of groups, which gets many in one call. */
record GroupCode(Task task) implements UserCode.Code {
    @Override
    public Batch apply(Batch rows) {
        return applyToGroups(rows, new int[] {0, rows.size()});
    }

    @Override
    public Batch applyToGroups(Batch rows, int[] offsets) {
        int[] ends = Arrays.copyOfRange(offsets, 1, offsets.length);
        return task.call(rows, new Ranges(ends.length, offsets, ends, true), 0);
    }
}
