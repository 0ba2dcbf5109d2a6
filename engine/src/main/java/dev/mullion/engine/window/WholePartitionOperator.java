package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.spill.BatchJobOperator;
import dev.mullion.engine.spill.Footprint;
import dev.mullion.engine.spill.Unspillable;
import org.jspecify.annotations.Nullable;

/** Runs an operator that needs all the rows of its one key in memory, and refuses more than the limit allows. */
final class WholePartitionOperator extends BatchJobOperator {
    private final Operator inMemory;
    private final Unspillable memory;

    WholePartitionOperator(OperatorContext context, OperatorFactory factory, String what) {
        inMemory = factory.create(context);
        memory = new Unspillable(context.memory(), what);
    }

    @Override
    public void push(int input, Batch batch) {
        memory.grow(Footprint.of(batch));
        inMemory.push(input, batch);
    }

    @Override
    public void endOfInput(int input) {
        inMemory.endOfInput(input);
    }

    @Override
    public @Nullable Batch poll() {
        return inMemory.poll();
    }

    @Override
    public void close() {
        memory.close();
        inMemory.close();
    }
}
