package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.operator.TransactionalOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator whose functions take part in checkpoints. They are opened only when their state is back. */
record CheckpointedOperator(Operator inner, StepContext context, FunctionLife functions)
        implements TransactionalOperator {
    /** The lists are spread over all key groups of this instance, so that at any parallelism each instance gets a row. */
    @Override
    public void snapshot(StateWriter state) {
        OperatorContext runner = context.runner();
        int first = runner.firstKeyGroup();
        int end = KeyGroups.first(runner.instance() + 1, runner.instances());
        List<Batch> shares = functions.snapshot(runner.checkpoint(), end - first);
        for (int group = first; group < end; group++) {
            state.write(group, shares.get(group - first));
        }
        inner.snapshot(state);
    }

    @Override
    public void restore(Batch state) {
        if (OperatorLists.wrote(state)) {
            functions.restore(state, context.classes());
        } else {
            inner.restore(state);
        }
    }

    @Override
    public void recover() {
        context.open(inner);
    }

    @Override
    public void commit(long checkpoint) {
        functions.notifyComplete(checkpoint);
    }

    @Override
    public void push(int input, Batch batch) {
        inner.push(input, batch);
    }

    @Override
    public long watermark(long watermark) {
        return inner.watermark(watermark);
    }

    @Override
    public long nextTimer() {
        return inner.nextTimer();
    }

    @Override
    public void onTime(long now) {
        inner.onTime(now);
    }

    @Override
    public void endOfInput(int input) {
        inner.endOfInput(input);
    }

    @Override
    public @Nullable Batch poll() {
        return inner.poll();
    }

    @Override
    public void close() {
        inner.close();
    }
}
