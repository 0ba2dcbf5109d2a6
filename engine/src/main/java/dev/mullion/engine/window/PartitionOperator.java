package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds its rows to the end of the input, and then works through each key's rows in order. The rows are its state. */
abstract class PartitionOperator implements Operator {
    private final Partitioning partitioning;
    private List<Batch> held = new ArrayList<>();
    final OperatorContext context;
    final Output output;

    PartitionOperator(OperatorContext context, Partitioning partitioning) {
        this.context = context;
        this.partitioning = partitioning;
        output = new Output(context);
    }

    /** Sets the output, or its beginning. */
    abstract void process(Partitions partitions);

    @Override
    public final void push(int input, Batch batch) {
        held.add(batch);
    }

    @Override
    public final void endOfInput(int input) {
        if (!held.isEmpty()) {
            List<Batch> rows = held;
            held = new ArrayList<>();
            process(new Partitions(rows, partitioning));
        }
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public final void snapshot(StateWriter state) {
        held.forEach(batch -> state.writeByKey(batch, partitioning.keys()));
    }

    @Override
    public final void restore(Batch state) {
        held.add(state);
    }
}
