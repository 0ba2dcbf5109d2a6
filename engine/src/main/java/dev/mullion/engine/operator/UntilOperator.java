package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Passes on the rows of one stream until a second one ends, whose rows it ignores. */
public final class UntilOperator extends StatelessOperator {
    private @Nullable Batch due;
    private boolean ended;

    @Override
    public int wantedInput() {
        return ended ? NONE : 0;
    }

    @Override
    public void push(int input, Batch batch) {
        due = input == 0 ? batch : null;
    }

    @Override
    public void endOfInput(int input) {
        ended |= input == 1;
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = due;
        due = null;
        return batch;
    }
}
