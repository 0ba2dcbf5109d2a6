package dev.mullion.engine.over;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Steps;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.state.TimeQueue;
import dev.mullion.engine.state.TimeToLive;
import dev.mullion.function.expression.Column;
import dev.mullion.time.Micros;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds each row until the watermark is past it, and gives the rows in the order of time with their OVER calls.
 *
 * <p>A row is due at its time, or at the watermark that it came under if that is later, and leaves at the first rise
 * beyond that. So one sort by due time gives the order in which rows would leave if they came one by one.
 */
public final class StreamOverOperator implements Operator {
    /** Bounded RANGE frames take rows this far behind the watermark, and so can forget partitions that are idle. */
    private static final long MAX_STRAGGLE = Micros.PER_HOUR;

    /** The part of the state that holds the waiting rows. */
    private static final int WAITING = -1;

    private final OperatorContext context;
    private final OverPlan plan;
    private final int[] kept;
    private final TimeToLive ttl;
    private final int time;
    private final int due;
    private final TimeQueue waiting;
    private final PartitionStates partitions;
    private final Output output;
    private long current = NO_WATERMARK;
    private long nextSweep;

    private StreamOverOperator(OperatorContext context, OverPlan plan, int[] kept, long ttlMillis) {
        this.context = context;
        this.plan = plan;
        this.kept = kept;
        ttl = new TimeToLive(context.clock(), ttlMillis);
        Ordering ordering = plan.partitioning().ordering();
        time = ordering.keys()[0];
        due = plan.input().size();
        waiting = new TimeQueue(new Ordering(
                IntStream.concat(IntStream.of(due), Arrays.stream(ordering.keys()))
                        .toArray(),
                Stream.concat(Stream.of(SortOrder.ASCENDING), ordering.orders().stream())
                        .toList()));
        partitions = new PartitionStates(plan, context.unparsed());
        output = new Output(context);
        nextSweep = ttl.nextSweep();
    }

    /**
     * Takes rows with the columns of the plan's input.
     *
     * @param kept the columns to give, as positions in the plan's layout
     * @param ttlMillis after how long without a row a partition is forgotten, or 0 for never
     */
    public static OperatorFactory factory(OverPlan plan, int[] kept, long ttlMillis) {
        return context -> new StreamOverOperator(context, plan, kept, ttlMillis);
    }

    @Override
    public void push(int input, Batch batch) {
        Batch timely = withDueTimes(batch);
        Steps steps = batch.steps();
        current = steps.isEmpty() ? current : steps.last();
        release(timely, steps);
    }

    @Override
    public long watermark(long watermark) {
        if (watermark > current) {
            current = watermark;
            release(null, Steps.NONE);
        }
        return heldBack(watermark);
    }

    @Override
    public long nextTimer() {
        return nextSweep;
    }

    @Override
    public void onTime(long now) {
        compact();
        nextSweep = ttl.nextSweep();
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        waiting.numberedRows()
                .forEach(rows -> state.writeByKey(
                        tagged(rows, WAITING), plan.partitioning().keys()));
        List<Batch> parts = partitions.snapshot(ttl);
        for (int part = 0; part < parts.size(); part++) {
            state.writeByKey(
                    tagged(parts.get(part), part),
                    Rows.range(0, plan.partitioning().keys().length));
        }
    }

    @Override
    public void restore(Batch state) {
        nextSweep = ttl.sweepAfterRestore();
        int last = state.width() - 1;
        int part = ((IntVector) state.column(last).flatten()).values()[0];
        if (part == WAITING) {
            checkWaiting(state.selectRange(0, last));
            waiting.addNumbered(state.selectRange(0, last));
        } else {
            partitions.restore(part, state.selectRange(0, last), ttl);
        }
    }

    private void checkWaiting(Batch rows) {
        new StateForm(plan.input().stream().map(Column::type).toList())
                .andOwn(ScalarType.BIGINT, ScalarType.BIGINT)
                .check(rows);
        long[] times = longs(rows, time);
        long[] dues = longs(rows, due);
        for (int row = 0; row < rows.size(); row++) {
            StateForm.require(
                    times[row] <= dues[row] && times[row] >= earliestKept(dues[row]),
                    "a row is not due when its time says");
        }
    }

    private static Batch tagged(Batch rows, int part) {
        return rows.append(Values.constant(ScalarType.INT, part, rows.size()));
    }

    /** Adds the due times, and drops the rows that have no time or are too far behind the watermark. */
    private Batch withDueTimes(Batch batch) {
        FlatVector column = batch.column(time).flatten();
        long[] times = Sortable.words(column);
        long[] dues = batch.steps().perRow(current, batch.size());
        boolean[] late = null;
        for (int row = 0; row < dues.length; row++) {
            if (column.isNull(row) || (times[row] < dues[row] && times[row] < earliestKept(dues[row]))) {
                late = late == null ? new boolean[dues.length] : late;
                late[row] = true;
            }
            dues[row] = Math.max(dues[row], times[row]);
        }
        Batch rows = batch.append(new LongVector(dues.length, dues, null));
        if (late == null) {
            return rows;
        }
        int[] others = dropLate(rows, late);
        return rows.take(others, others.length);
    }

    private long earliestKept(long watermark) {
        if (!plan.keepsStragglers()) {
            return watermark;
        }
        return plan.horizon() == null ? Long.MIN_VALUE : earlier(watermark, MAX_STRAGGLE);
    }

    /** Reports the late rows, and returns the numbers of the others. */
    private int[] dropLate(Batch rows, boolean[] late) {
        context.dropLate(rows.selectRange(0, due).filter(new BooleanVector(late.length, late, null)));
        return IntStream.range(0, late.length).filter(row -> !late[row]).toArray();
    }

    private void release(@Nullable Batch arriving, Steps steps) {
        Batch rows = waiting.takeBefore(current, arriving);
        if (rows == null) {
            return;
        }
        ttl.advance();
        int[] keys = partitions.keysOf(rows);
        boolean[] late = partitions.admit(keys, longs(rows, time), longs(rows, due), ttl.deadline());
        if (late != null) {
            int[] others = dropLate(rows, late);
            keys = Rows.pick(keys, others, 0, others.length);
            rows = rows.take(others, others.length);
        }
        if (rows.size() > 0) {
            Batch results = partitions.advance(keys, rows.selectRange(0, due)).select(kept);
            output.set(results.withSteps(among(longs(rows, due), rows.size(), steps)));
        }
        if (partitions.isDueForCompacting()) {
            compact();
        }
    }

    /** Puts each rise of the watermark after the rows that it releases. */
    private static Steps among(long[] dues, int size, Steps steps) {
        int[] positions = new int[steps.count()];
        long[] values = new long[steps.count()];
        int row = 0;
        for (int step = 0; step < positions.length; step++) {
            while (row < size && dues[row] < steps.values()[step]) {
                row++;
            }
            positions[step] = row;
            values[step] = heldBack(steps.values()[step]);
        }
        return new Steps(positions.length, positions, values);
    }

    /** A row at the watermark still waits here, and a window closes as soon as the watermark is at its last millisecond. */
    private static long heldBack(long watermark) {
        return watermark == FINAL_WATERMARK ? watermark : earlier(watermark, Micros.PER_MILLISECOND);
    }

    private static long earlier(long instant, long distance) {
        return Math.max(instant, Long.MIN_VALUE + distance) - distance;
    }

    private void compact() {
        OverPlan.Horizon horizon = plan.horizon();
        boolean isFinite = current != NO_WATERMARK && current != FINAL_WATERMARK;
        partitions.compact(
                horizon != null && isFinite ? horizon.earliest(earliestKept(current)) : Long.MIN_VALUE, ttl.advance());
    }

    private static long[] longs(Batch rows, int column) {
        return Sortable.words(rows.column(column).flatten());
    }
}
