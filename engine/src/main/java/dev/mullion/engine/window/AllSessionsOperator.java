package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.planner.plan.WindowClock;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates the rows of its first input in sessions that never close, and gives all of them, as they are so far,
 * whenever the second input says that a trigger has ended.
 */
public final class AllSessionsOperator implements Operator {
    /** The columns {@code start} and {@code end} are the bounds of a row's own window. */
    public record Spec(Grouping grouping, WindowClock clock, int start, int end) implements OperatorFactory {
        @Override
        public Operator create(OperatorContext context) {
            return new AllSessionsOperator(context, this);
        }
    }

    private final Spec spec;
    private final OperatorContext context;
    private final Operator open;
    private @Nullable Operator closing;

    private AllSessionsOperator(OperatorContext context, Spec spec) {
        this.spec = spec;
        this.context = context;
        open = newSessions();
    }

    private Operator newSessions() {
        return StreamSessionOperator.factory(spec.grouping, spec.clock, spec.start, spec.end)
                .create(context);
    }

    @Override
    public void push(int input, Batch batch) {
        if (input == 0) {
            open.push(0, batch.withSteps(Steps.NONE));
            return;
        }
        Operator copy = newSessions();
        open.snapshot((keyGroup, rows) -> copy.restore(rows));
        copy.watermark(FINAL_WATERMARK);
        closing = copy;
    }

    @Override
    public @Nullable Batch poll() {
        Batch next = closing == null ? null : closing.poll();
        if (next == null) {
            closing = null;
        }
        return next;
    }

    @Override
    public void snapshot(StateWriter state) {
        open.snapshot(state);
    }

    @Override
    public void restore(Batch state) {
        open.restore(state);
    }
}
