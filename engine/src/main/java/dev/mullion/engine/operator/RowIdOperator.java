package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.function.kernel.RowId;
import org.jspecify.annotations.Nullable;

/** Adds its {@link RowId} to each row. The instance's number is the part. */
public final class RowIdOperator implements Operator {
    private long next;
    private @Nullable Batch due;

    private RowIdOperator(OperatorContext context) {
        next = RowId.first(context.instance());
    }

    /** In a stream the step must have one instance, since its state is one counter. */
    public static OperatorFactory factory() {
        return RowIdOperator::new;
    }

    @Override
    public void push(int input, Batch batch) {
        long[] ids = new long[batch.size()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = next + row;
        }
        next += ids.length;
        due = batch.append(new LongVector(ids.length, ids, null)).withSteps(batch.steps());
    }

    @Override
    public long watermark(long watermark) {
        return watermark;
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = due;
        due = null;
        return batch;
    }

    @Override
    public void snapshot(StateWriter state) {
        state.writeNumber(next);
    }

    @Override
    public void restore(Batch state) {
        next = StateWriter.numberIn(state);
    }
}
