package dev.mullion.python.udf;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.spill.BatchJobOperator;
import dev.mullion.python.worker.Task;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Adds a function's result to each row. Rows wait here until their results have come. */
final class ColumnOperator extends BatchJobOperator {
    private final OperatorContext context;
    private final Calls calls;
    private final int passed;
    private final int arguments;
    private final Queue<Batch> waiting = new ArrayDeque<>();
    private boolean hasHadRows;

    ColumnOperator(OperatorContext context, Task task, boolean iterates, int passed) {
        this.context = context;
        this.passed = passed;
        calls = new Calls(task, iterates, context.instance());
        arguments = task.input().fields().size();
    }

    @Override
    public void push(int input, Batch batch) {
        hasHadRows = true;
        waiting.add(batch.selectRange(0, passed));
        calls.add(batch.selectRange(passed, passed + arguments));
    }

    @Override
    public void endOfInput(int input) {
        if (hasHadRows) {
            calls.end();
        }
    }

    @Override
    public @Nullable Batch poll() {
        while (waiting.isEmpty() || calls.results.rows() < waiting.element().size()) {
            context.checkWanted();
            if (!calls.advance()) {
                return null;
            }
        }
        Batch rows = waiting.remove();
        return rows.append(calls.results.take(rows.size()).columns());
    }

    @Override
    public void close() {
        calls.close();
    }
}
