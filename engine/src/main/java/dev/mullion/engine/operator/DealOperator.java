package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import org.jspecify.annotations.Nullable;

/** Adds to each row the number of a part, counting round and round. Each instance starts at another part. */
public final class DealOperator extends StatelessOperator {
    private final int parts;
    private int next;
    private @Nullable Batch due;

    private DealOperator(int parts, int first) {
        this.parts = parts;
        next = first;
    }

    public static OperatorFactory factory(int parts) {
        return context -> new DealOperator(parts, context.instance() % parts);
    }

    @Override
    public void push(int input, Batch rows) {
        int[] numbers = new int[rows.size()];
        for (int row = 0; row < numbers.length; row++) {
            numbers[row] = next;
            next = next + 1 == parts ? 0 : next + 1;
        }
        due = rows.append(new IntVector(numbers.length, numbers, null));
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = due;
        due = null;
        return batch;
    }
}
