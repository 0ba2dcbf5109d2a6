package dev.mullion.engine.spill;

import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stores its input, and gives its result after the end. */
public abstract class SpillingOperator extends BatchJobOperator {
    protected final OperatorContext context;
    protected final BatchStore store;
    private final Output output;
    private BatchReader result = () -> null;

    protected SpillingOperator(OperatorContext context) {
        this.context = context;
        store = context.memory().newStore();
        output = new Output(context);
    }

    /** Sets the result, whose batches may have any size. */
    protected final void give(BatchReader rows) {
        result = rows;
    }

    /** Gives the sink all that the operator has due. */
    protected final void drain(Operator operator, Consumer<Batch> sink) {
        context.checkWanted();
        for (Batch batch = operator.poll(); batch != null; batch = operator.poll()) {
            sink.accept(batch);
            context.checkWanted();
        }
    }

    @Override
    public final @Nullable Batch poll() {
        Batch batch = output.poll();
        while (batch == null) {
            Batch next = result.next();
            if (next == null) {
                return null;
            }
            context.checkWanted();
            output.set(next);
            batch = output.poll();
        }
        return batch;
    }

    @Override
    public void close() {
        result.close();
        store.close();
    }
}
