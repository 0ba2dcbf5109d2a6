package dev.mullion.engine.watermark;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Moves the watermark of a split after each of its rows, to the largest value of one column so far. */
public final class WatermarkOperator implements Operator {
    private final OperatorContext context;
    private final int value;
    private final int[] kept;
    private final IdleTimer idleness;
    private final SplitWatermarks splits;
    private final Horizon horizon;
    private final Output output;
    private long current = NO_WATERMARK;
    private @Nullable Batch tick;

    private WatermarkOperator(OperatorContext context, int value, int[] kept, long idleMillis) {
        this.context = context;
        this.value = value;
        this.kept = kept;
        idleness = new IdleTimer(context, idleMillis);
        splits = new SplitWatermarks(context, true, idleMillis);
        horizon = new Horizon(context);
        output = new Output(context);
    }

    /** Reads the watermark from the column {@code value}, and passes on the columns {@code kept}. */
    public static OperatorFactory factory(int value, int[] kept, long idleMillis) {
        return context -> new WatermarkOperator(context, value, kept, idleMillis);
    }

    @Override
    public void push(int input, Batch batch) {
        LongVector column = (LongVector) batch.column(value).flatten();
        long[] values = column.values();
        int[] positions = new int[batch.size()];
        long[] rises = new long[batch.size()];
        int count = 0;
        splits.turnToBatch();
        long latest = horizon.micros();
        long allowed = splits.allowed();
        long own = splits.own();
        long highest = current;
        for (int row = 0; row < positions.length; row++) {
            long time = column.isNull(row) ? NO_WATERMARK : values[row];
            if (time > latest) {
                horizon.passOver(TimeUnit.MICROSECONDS.toMillis(time));
                continue;
            }
            own = Math.max(own, time);
            long candidate = Math.min(own, allowed);
            positions[count] = row + 1;
            rises[count] = candidate;
            count += candidate > highest ? 1 : 0;
            highest = Math.max(highest, candidate);
        }
        splits.raise(own);
        current = highest;
        output.set(batch.select(kept).withSteps(new Steps(count, positions, rises)));
        idleness.restart();
    }

    @Override
    public long nextTimer() {
        return Math.min(idleness.due(), splits.nextTimer());
    }

    @Override
    public void onTime(long now) {
        long reached = splits.onTime(now);
        if (reached > current) {
            current = reached;
            tick = Batch.ofWatermark(reached);
        }
        if (splits.isIdle(idleness.hasExpired(now))) {
            context.markIdle();
        }
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = tick == null ? output.poll() : tick;
        tick = null;
        return batch;
    }

    @Override
    public void snapshot(StateWriter state) {
        splits.snapshot(current, state);
    }

    @Override
    public void restore(Batch state) {
        current = splits.restore(state);
    }
}
