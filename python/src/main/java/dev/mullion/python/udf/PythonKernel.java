package dev.mullion.python.udf;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.PartKernel;
import dev.mullion.function.kernel.Failures;
import dev.mullion.python.worker.Task;

/**
 * A scalar function. Where it cannot have a step of its own, each batch is a call.
 *
 * @param number tells the calls of a nondeterministic function apart
 */
record PythonKernel(Task task, boolean needsWholePart, long number) implements PartKernel {
    @Override
    public Vector apply(Batch arguments, Failures failures) {
        return Calls.inBatches(
                        task, arguments.selectRange(0, task.input().fields().size()))
                .column(0);
    }

    @Override
    public OperatorFactory step(int passed) {
        return context -> new ColumnOperator(context, task, needsWholePart, passed);
    }

    @Override
    public boolean addsNulls() {
        return true;
    }

    @Override
    public boolean needsEachRow() {
        return true;
    }
}
