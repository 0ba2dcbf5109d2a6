package dev.mullion.engine.watermark;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StatelessOperator;
import java.util.concurrent.atomic.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** Reports the largest event time that has passed, to whoever moves the watermark between triggers. */
public final class LatestTimeOperator extends StatelessOperator {
    private final int time;
    private final LongAccumulator latest;
    private final Output output;

    private LatestTimeOperator(OperatorContext context, int time, LongAccumulator latest) {
        this.time = time;
        this.latest = latest;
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
        for (int row = 0; row < batch.size(); row++) {
            largest = Math.max(largest, times.isNull(row) ? NO_WATERMARK : values[row]);
        }
        latest.accumulate(largest);
        output.set(batch);
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }
}
