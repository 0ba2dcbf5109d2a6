package dev.mullion.engine.join;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.state.TimeQueue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the rows of both sides until their window closes, and then joins them as batch mode does. */
final class WindowJoinOperator implements Operator {
    private final OperatorContext context;
    private final WindowJoin join;
    private final List<TimeQueue> waiting = new ArrayList<>();
    private long current = NO_WATERMARK;

    /** The join of the windows that have closed, until all its output is polled. */
    private @Nullable Operator closed;

    private boolean leftHasEnded;

    WindowJoinOperator(OperatorContext context, WindowJoin join) {
        this.context = context;
        this.join = join;
        for (JoinInput input : JoinInput.values()) {
            // A waiting row has one more column: the last watermark that leaves its window open.
            waiting.add(new TimeQueue(Ordering.ascending(width(input))));
        }
    }

    @Override
    public void push(int input, Batch batch) {
        int end = JoinInput.of(input).side(join.spec()).keys()[join.endKey()];
        long[] ends = Sortable.words(batch.column(end).flatten());
        long[] lastOpen = new long[batch.size()];
        for (int row = 0; row < lastOpen.length; row++) {
            boolean asBefore = row > 0 && ends[row] == ends[row - 1];
            lastOpen[row] = asBefore ? lastOpen[row - 1] : join.clock().closesAt(ends[row]) - 1;
        }
        waiting.get(input)
                .add(LateRows.drop(context, input, batch, new LongVector(batch.size(), lastOpen, null), current));
    }

    @Override
    public long watermark(long watermark) {
        current = watermark;
        Batch left = waiting.getFirst().takeBefore(watermark, null);
        Batch right = waiting.getLast().takeBefore(watermark, null);
        if (left != null || right != null) {
            closed = join.spec().create(context);
            leftHasEnded = false;
            feed(closed, JoinInput.RIGHT, right);
            closed.endOfInput(JoinInput.RIGHT.number());
            feed(closed, JoinInput.LEFT, left);
        }
        return watermark;
    }

    @Override
    public @Nullable Batch poll() {
        if (closed == null) {
            return null;
        }
        Batch batch = closed.poll();
        if (batch == null && !leftHasEnded) {
            leftHasEnded = true;
            closed.endOfInput(JoinInput.LEFT.number());
            batch = closed.poll();
        }
        closed = batch == null ? null : closed;
        return batch;
    }

    @Override
    public void snapshot(StateWriter state) {
        for (JoinInput input : JoinInput.values()) {
            for (Batch rows : waiting.get(input.number()).rows()) {
                state.writeByKey(input.mark(rows), input.side(join.spec()).keys());
            }
        }
    }

    @Override
    public void restore(Batch state) {
        JoinInput input = JoinInput.ofMarked(state);
        new StateForm(input.side(join.spec()).types())
                .andOwn(ScalarType.BIGINT, ScalarType.INT)
                .check(state);
        waiting.get(input.number()).add(state.selectRange(0, state.width() - 1));
    }

    private void feed(Operator target, JoinInput input, @Nullable Batch rows) {
        if (rows != null) {
            target.push(input.number(), rows.selectRange(0, width(input)));
        }
    }

    private int width(JoinInput input) {
        return input.side(join.spec()).columns().size();
    }
}
