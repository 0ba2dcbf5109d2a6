package dev.mullion.engine.sink;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.StateWriter;
import org.jspecify.annotations.Nullable;

/** The last stage of a write. It gives no rows, and has no state that a new instance would need. */
public abstract class SinkOperator implements Operator {
    @Override
    public final @Nullable Batch poll() {
        return null;
    }

    @Override
    public final void snapshot(StateWriter state) {
        flush();
    }

    /** Stores the rows that it has held back, since a job that goes on from a snapshot does not bring them again. */
    protected void flush() {}
}
