package dev.mullion.engine.rank;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.state.TimeQueue;
import dev.mullion.engine.window.LeadingRows;
import dev.mullion.planner.plan.WindowClock;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Computes OVER calls whose partitions lie within windows. It holds a window's rows until the window closes, and then
 * hands them to the operator of batch mode. For a Top-N it holds little more than the leading rows.
 */
public final class ClosedWindowOperator implements Operator {
    private static final int MIN_ROWS_TO_TRIM = 1 << 13;

    /**
     * What to compute for each window.
     *
     * @param over takes the rows of closed windows, with one more column
     * @param keys the positions of the partition keys
     * @param end the position of the window's end
     * @param leading the only rows that are wanted, or null for all
     * @param latestFirst whether of rows that tie, the one that came last is the first
     */
    public record Spec(
            OperatorFactory over,
            int[] keys,
            int end,
            WindowClock clock,
            @Nullable LeadingRows leading,
            boolean latestFirst)
            implements Serializable {}

    private final OperatorContext context;
    private final Spec spec;
    private final List<DataType> types;
    private final TimeQueue waiting;
    private long keptRows;
    private long current = NO_WATERMARK;
    private @Nullable Operator firing;

    private ClosedWindowOperator(OperatorContext context, Spec spec, List<DataType> types) {
        this.context = context;
        this.spec = spec;
        this.types = types;
        waiting = new TimeQueue(Ordering.ascending(types.size()));
    }

    /** Takes rows with columns of these types. */
    public static OperatorFactory factory(Spec spec, List<DataType> types) {
        return context -> new ClosedWindowOperator(context, spec, types);
    }

    @Override
    public void push(int input, Batch batch) {
        waiting.add(inOpenWindows(batch));
        LeadingRows leading = spec.leading();
        if (leading != null && waiting.size() >= MIN_ROWS_TO_TRIM + 3 * keptRows) {
            Batch all = Objects.requireNonNull(waiting.takeBefore(FINAL_WATERMARK, null));
            waiting.add(inOrderOfTies(leading.of(inOrderOfTies(all))));
            keptRows = waiting.size();
        }
    }

    @Override
    public long watermark(long watermark) {
        current = watermark;
        Batch closed = waiting.takeBefore(watermark == FINAL_WATERMARK ? watermark : watermark + 1, null);
        if (closed != null) {
            keptRows = Math.min(keptRows, waiting.size());
            firing = spec.over().create(context);
            firing.push(0, inOrderOfTies(closed));
            firing.endOfInput(0);
        }
        return watermark;
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = firing == null ? null : firing.poll();
        if (batch == null) {
            close();
        }
        return batch;
    }

    @Override
    public void snapshot(StateWriter state) {
        waiting.rows().forEach(rows -> state.writeByKey(rows, spec.keys()));
    }

    @Override
    public void restore(Batch state) {
        new StateForm(types).andOwn(ScalarType.BIGINT).check(state);
        waiting.add(state);
    }

    @Override
    public void close() {
        if (firing != null) {
            firing.close();
            firing = null;
        }
    }

    /** Adds the watermark that closes each row's window, and drops the rows that came after it. */
    private Batch inOpenWindows(Batch batch) {
        int size = batch.size();
        long[] ends = Sortable.words(batch.column(spec.end()).flatten());
        long[] watermarks = batch.steps().perRow(current, size);
        long[] closes = new long[size];
        boolean[] open = new boolean[size];
        boolean[] late = new boolean[size];
        for (int row = 0; row < size; row++) {
            closes[row] = row > 0 && ends[row] == ends[row - 1]
                    ? closes[row - 1]
                    : spec.clock().closesAt(ends[row]);
            open[row] = closes[row] > watermarks[row];
            late[row] = !open[row];
        }
        Batch rows = batch.append(new LongVector(size, closes, null)).filter(new BooleanVector(size, open, null));
        if (rows.size() < size) {
            context.dropLate(batch.selectRange(0, types.size()).filter(new BooleanVector(size, late, null)));
        }
        return rows;
    }

    /** Sorting is stable, so reversed rows put the latest of ties first. Applied twice, this changes nothing. */
    private Batch inOrderOfTies(Batch rows) {
        if (!spec.latestFirst()) {
            return rows;
        }
        int[] reversed = new int[rows.size()];
        Arrays.setAll(reversed, row -> reversed.length - 1 - row);
        return rows.take(reversed, reversed.length);
    }
}
