package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import org.jspecify.annotations.Nullable;

/**
 * Adds to each row its span: the ends of the first and the last aligned window that it counts in. A row that is in no
 * window is left out. Since a span leaves out the windows that the row is late for, later steps need not judge rows.
 */
public final class SpanOperator implements Operator {
    private final OperatorContext context;
    private final WindowEnds ends;
    private final Grid slices;
    private final @Nullable WindowClock clock;
    private final int time;
    private final int[] kept;
    private long watermark = NO_WATERMARK;
    private @Nullable Batch due;

    private SpanOperator(
            OperatorContext context, TimeWindows.Aligned shape, @Nullable WindowClock clock, int time, int[] kept) {
        this.context = context;
        ends = new WindowEnds(shape);
        slices = Grid.slices(shape);
        this.clock = clock;
        this.time = time;
        this.kept = kept;
    }

    /**
     * Takes rows whose column {@code time} is not null, and passes on the columns {@code kept}.
     *
     * @param clock says when windows close, or is null if a row counts in closed windows too
     */
    public static OperatorFactory factory(
            TimeWindows.Aligned shape, @Nullable WindowClock clock, int time, int[] kept) {
        return context -> new SpanOperator(context, shape, clock, time, kept);
    }

    @Override
    public void push(int input, Batch batch) {
        int size = batch.size();
        long[] firsts = new long[size];
        long[] lasts = new long[size];
        long earliest = findSpans(batch.longs(time), firsts, lasts);
        Steps steps = batch.steps();
        boolean mayBeLate = clock != null && clock.closesAt(earliest) <= (steps.isEmpty() ? watermark : steps.last());
        if (clock != null && mayBeLate) {
            skipClosedWindows(clock, batch, firsts, lasts);
        }
        if (clock != null && !steps.isEmpty()) { // Only the last step still matters, and fewer travel faster.
            steps = new Steps(1, new int[] {size}, new long[] {steps.last()});
        }
        Batch spans = batch.select(kept)
                .append(new LongVector(size, firsts, null), new LongVector(size, lasts, null))
                .withSteps(steps);
        int[] rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += firsts[row] <= lasts[row] ? 1 : 0;
        }
        due = count == size ? spans : count == 0 ? null : spans.keep(rows, 0, count);
    }

    /** Returns the earliest end. */
    private long findSpans(long[] times, long[] firsts, long[] lasts) {
        long earliest = Long.MAX_VALUE;
        long sliceStart = 0;
        long sliceEnd = 0;
        long first = 0;
        long last = 0;
        for (int row = 0; row < firsts.length; row++) {
            long at = times[row];
            if (at < sliceStart || at >= sliceEnd) { // Events mostly follow each other, so this spares the divisions.
                sliceStart = slices.floor(at);
                sliceEnd = sliceStart + slices.width();
                first = ends.first(at);
                last = ends.last(at);
                earliest = Math.min(earliest, first);
            }
            firsts[row] = first;
            lasts[row] = last;
        }
        return earliest;
    }

    private void skipClosedWindows(WindowClock closing, Batch batch, long[] firsts, long[] lasts) {
        long[] watermarks = batch.steps().perRow(watermark, batch.size());
        OpenWindows open = new OpenWindows(closing, ends.period());
        int[] late = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < late.length; row++) {
            if (closing.closesAt(firsts[row]) <= watermarks[row] && firsts[row] <= lasts[row]) {
                firsts[row] = open.first(firsts[row], lasts[row], watermarks[row]);
                if (firsts[row] > lasts[row]) {
                    late[count++] = row;
                }
            }
        }
        if (count > 0) {
            context.dropLate(batch.take(late, count));
        }
    }

    @Override
    public long watermark(long reached) {
        watermark = reached;
        return reached;
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = due;
        due = null;
        return batch;
    }

    @Override
    public void snapshot(StateWriter state) {} // The watermark comes again after a restore.
}
