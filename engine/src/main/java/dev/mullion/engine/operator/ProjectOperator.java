package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import dev.mullion.function.evaluate.Evaluator;
import org.jspecify.annotations.Nullable;

/** Computes new columns. Where they are large, it computes and sends on a few rows at a time. */
final class ProjectOperator extends StatelessOperator {
    private final Evaluator evaluator;
    private final Output output;
    private @Nullable Batch pending;
    private int done;

    ProjectOperator(Evaluator evaluator, OperatorContext context) {
        this.evaluator = evaluator;
        output = new Output(context);
    }

    @Override
    public void push(int input, Batch batch) {
        done = 0;
        compute(batch);
    }

    @Override
    public @Nullable Batch poll() {
        Batch rows = output.poll();
        if (rows != null || pending == null) {
            return rows;
        }
        compute(pending);
        return output.poll();
    }

    private void compute(Batch batch) {
        Batch rows = evaluator.evaluateSome(batch, done);
        done += rows.size();
        pending = done < batch.size() ? batch : null;
        output.set(rows);
    }
}
