package dev.mullion.python.udf;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.PartCode;
import dev.mullion.python.worker.Task;

/** A function of an iterator over batches. In a stream, each batch is a partition. */
record PartitionCode(Task task) implements PartCode {
    @Override
    public Batch apply(Batch rows) {
        return Calls.inBatches(task, rows);
    }

    @Override
    public Operator create(OperatorContext context) {
        return new PartitionOperator(context, task);
    }
}
