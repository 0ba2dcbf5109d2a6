package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.StatelessOperator;
import dev.mullion.planner.plan.TimeWindows;
import org.jspecify.annotations.Nullable;

/** Repeats each row for each sliding window that it falls in, the latest first, and adds the window's start. */
public final class ExpandOperator extends StatelessOperator {
    private final int batchSize;
    private final Grid grid;
    private final long size;
    private final int time;
    private final int[] kept;

    private Batch batch = new Batch(0);
    private long[] times = new long[0];
    private int row;

    /** How many of the current row's windows are out already. */
    private long done;

    private ExpandOperator(OperatorContext context, TimeWindows.Sliding windows, int time, int[] kept) {
        batchSize = context.batchSize();
        grid = Grid.starts(windows);
        size = windows.size();
        this.time = time;
        this.kept = kept;
    }

    /** Takes rows whose column {@code time} is not null, and passes on the columns {@code kept}. */
    public static OperatorFactory factory(TimeWindows.Sliding windows, int time, int[] kept) {
        return context -> new ExpandOperator(context, windows, time, kept);
    }

    @Override
    public void push(int input, Batch rows) {
        batch = rows.select(kept).withSteps(rows.steps());
        times = ((LongVector) rows.column(time).flatten()).values();
        row = 0;
    }

    @Override
    public @Nullable Batch poll() {
        if (row == batch.size()) {
            return null;
        }
        int[] rows = new int[batchSize];
        long[] starts = new long[batchSize];
        int count = 0;
        while (row < batch.size() && count < batchSize) {
            long start = Grid.plus(grid.floor(times[row]), -done * grid.width());
            for (; times[row] - start < size && count < batchSize; start = Grid.plus(start, -grid.width())) {
                rows[count] = row;
                starts[count++] = start;
                done++;
            }
            if (times[row] - start >= size) {
                row++;
                done = 0;
            }
        }
        Steps steps = batch.steps().follow(rows, 0, count).before(count);
        return count == 0
                ? null
                : batch.take(rows, count)
                        .append(new LongVector(count, starts, null))
                        .withSteps(steps);
    }
}
