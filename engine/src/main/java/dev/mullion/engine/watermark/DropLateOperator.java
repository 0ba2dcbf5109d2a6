package dev.mullion.engine.watermark;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StateWriter;
import org.jspecify.annotations.Nullable;

/** Drops and counts the rows whose time the watermark has reached. A row without a time is never late. */
public final class DropLateOperator implements Operator {
    private final OperatorContext context;
    private final int time;
    private final int[] kept;
    private final Output output;
    private long watermark = NO_WATERMARK;

    private DropLateOperator(OperatorContext context, int time, int[] kept) {
        this.context = context;
        this.time = time;
        this.kept = kept;
        output = new Output(context);
    }

    /** Passes on the columns {@code kept}. */
    public static OperatorFactory factory(int time, int[] kept) {
        return context -> new DropLateOperator(context, time, kept);
    }

    @Override
    public void push(int input, Batch batch) {
        LongVector times = (LongVector) batch.column(time).flatten();
        long[] values = times.values();
        long[] watermarks = batch.steps().perRow(watermark, batch.size());
        int[] punctual = new int[batch.size()];
        int[] late = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (values[row] > watermarks[row] || times.isNull(row)) {
                punctual[count++] = row;
            } else {
                late[row - count] = row;
            }
        }
        Batch rows = batch.select(kept).withSteps(batch.steps());
        if (count < batch.size()) {
            context.dropLate(batch.take(late, batch.size() - count));
            rows = rows.keep(punctual, 0, count);
        }
        output.set(rows);
    }

    @Override
    public long watermark(long reached) {
        watermark = reached;
        return reached;
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {} // The watermark comes again after a restore.
}
