package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.StatelessOperator;
import dev.mullion.planner.plan.TimeWindows;
import org.jspecify.annotations.Nullable;

/** Repeats each row for each window of its span, the latest first, and puts the window's end in place of the span. */
public final class ExpandOperator extends StatelessOperator {
    private final int batchSize;
    private final long period;

    private Batch batch = new Batch(0);
    private long[] firsts = new long[0];
    private long[] lasts = new long[0];
    private int row;

    /** How far the next window of the current row ends before its last one. */
    private long done;

    private ExpandOperator(OperatorContext context, long period) {
        batchSize = context.batchSize();
        this.period = period;
    }

    /** Takes the rows of a {@link SpanOperator}. */
    public static OperatorFactory factory(TimeWindows.Aligned shape) {
        return context -> new ExpandOperator(context, shape.period());
    }

    @Override
    public void push(int input, Batch rows) {
        int span = rows.width() - 2;
        batch = rows.selectRange(0, span).withSteps(rows.steps());
        firsts = rows.longs(span);
        lasts = rows.longs(span + 1);
        row = 0;
    }

    @Override
    public @Nullable Batch poll() {
        if (row == batch.size()) {
            return null;
        }
        int room = (int) Math.min(batchSize, (batch.size() - row) * ((lasts[row] - firsts[row]) / period + 1));
        int[] rows = new int[room];
        long[] ends = new long[room];
        int count = 0;
        for (; row < batch.size() && count < room; count++) {
            rows[count] = row;
            ends[count] = lasts[row] - done;
            done += period;
            if (ends[count] == firsts[row]) {
                row++;
                done = 0;
            }
        }
        Steps steps = batch.steps().follow(rows, 0, count).before(count);
        return batch.take(rows, count).append(new LongVector(count, ends, null)).withSteps(steps);
    }
}
