package dev.mullion.engine.spill;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.StateWriter;

/** An operator that runs only in batch jobs, which take no snapshots. */
public abstract class BatchJobOperator implements Operator {
    @Override
    public final void snapshot(StateWriter state) {
        throw new UnsupportedOperationException("a batch job has no snapshots");
    }

    @Override
    public final void restore(Batch state) {
        throw new UnsupportedOperationException("a batch job has no snapshots");
    }
}
