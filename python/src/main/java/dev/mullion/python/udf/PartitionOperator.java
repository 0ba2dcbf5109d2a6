package dev.mullion.python.udf;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.spill.BatchJobOperator;
import dev.mullion.python.worker.Task;
import org.jspecify.annotations.Nullable;

/** Gives the rows that a function yields, as it yields them. */
final class PartitionOperator extends BatchJobOperator {
    private final Calls calls;
    private final OperatorContext context;

    PartitionOperator(OperatorContext context, Task task) {
        this.context = context;
        calls = new Calls(task, true, context.instance());
    }

    @Override
    public int wantedInput() {
        return calls.hasReturned() && calls.results.rows() == 0 ? NONE : 0;
    }

    @Override
    public void push(int input, Batch batch) {
        calls.add(batch);
    }

    @Override
    public void endOfInput(int input) {
        calls.end();
    }

    @Override
    public @Nullable Batch poll() {
        while (calls.results.rows() == 0) {
            context.checkWanted();
            if (!calls.advance()) {
                return null;
            }
        }
        return calls.results.take(context.batchSize());
    }

    @Override
    public void close() {
        calls.close();
    }
}
