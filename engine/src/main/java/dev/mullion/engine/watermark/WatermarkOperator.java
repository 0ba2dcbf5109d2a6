package dev.mullion.engine.watermark;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import org.jspecify.annotations.Nullable;

/** Moves the watermark after each row, to the largest value of one column so far. */
public final class WatermarkOperator implements Operator {
    private final OperatorContext context;
    private final int value;
    private final int[] kept;
    private final IdleTimer idleness;
    private final Output output;
    private long current = NO_WATERMARK;

    private WatermarkOperator(OperatorContext context, int value, int[] kept, long idleMillis) {
        this.context = context;
        this.value = value;
        this.kept = kept;
        idleness = new IdleTimer(context, idleMillis);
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
        long highest = current;
        for (int row = 0; row < positions.length; row++) {
            long candidate = column.isNull(row) ? NO_WATERMARK : values[row];
            positions[count] = row + 1;
            rises[count] = candidate;
            count += candidate > highest ? 1 : 0;
            highest = Math.max(highest, candidate);
        }
        current = highest;
        output.set(batch.select(kept).withSteps(new Steps(count, positions, rises)));
        idleness.restart();
    }

    @Override
    public long nextTimer() {
        return idleness.due();
    }

    @Override
    public void onTime(long now) {
        if (idleness.hasExpired(now)) {
            context.markIdle();
        }
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        state.writeByKey(new Batch(1, new LongVector(1, new long[] {current}, null)));
    }

    @Override
    public void restore(Batch state) {
        current = ((LongVector) state.column(0).flatten()).values()[0];
    }
}
