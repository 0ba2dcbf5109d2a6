package dev.mullion.engine.watermark;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StatelessOperator;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** Reports the largest event time that has passed, within the {@link Horizon}, to whoever moves the watermark between triggers. */
public final class LatestTimeOperator extends StatelessOperator {
    private final int time;
    private final LongAccumulator latest;
    private final Horizon horizon;
    private final Output output;

    private LatestTimeOperator(OperatorContext context, int time, LongAccumulator latest) {
        this.time = time;
        this.latest = latest;
        horizon = new Horizon(context);
        output = new Output(context);
    }

    public static OperatorFactory factory(int time, LongAccumulator latest) {
        return context -> new LatestTimeOperator(context, time, latest);
    }

    @Override
    public void push(int input, Batch batch) {
        LongVector times = (LongVector) batch.column(time).flatten();
        long[] values = times.values();
        long largest = NO_WATERMARK;
        long allowed = horizon.micros();
        for (int row = 0; row < batch.size(); row++) {
            long value = times.isNull(row) ? NO_WATERMARK : values[row];
            if (value > allowed) {
                horizon.passOver(TimeUnit.MICROSECONDS.toMillis(value));
            } else {
                largest = Math.max(largest, value);
            }
        }
        latest.accumulate(largest);
        output.set(batch);
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }
}
