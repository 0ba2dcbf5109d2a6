package dev.mullion.engine.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import org.jspecify.annotations.Nullable;

/** Merges the states of each key, in the order they come, and gives the results at the end. */
final class MergeAggregateOperator implements Operator {
    private final Groups groups;
    private final boolean hasKeys;
    private final Output output;

    MergeAggregateOperator(OperatorContext context, Grouping grouping) {
        groups = new Groups(grouping);
        hasKeys = grouping.keys().length > 0;
        output = new Output(context);
    }

    @Override
    public void push(int input, Batch batch) {
        groups.addStates(batch);
    }

    @Override
    public void endOfInput(int input) {
        int count = hasKeys ? groups.size() : 1; // Without keys, even no rows make a group.
        if (count > 0) {
            output.set(count, groups.results(count));
        }
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        groups.snapshot(state);
    }

    @Override
    public void restore(Batch state) {
        groups.addStates(state);
    }
}
