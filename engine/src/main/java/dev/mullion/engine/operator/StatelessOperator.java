package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;

/** An operator whose output for a batch depends on that batch alone. */
public abstract class StatelessOperator implements Operator {
    @Override
    public final long watermark(long watermark) {
        return watermark;
    }

    @Override
    public final void snapshot(StateWriter state) {}

    @Override
    public final void restore(Batch state) {
        throw new IllegalStateException("state for an operator that has none");
    }
}
