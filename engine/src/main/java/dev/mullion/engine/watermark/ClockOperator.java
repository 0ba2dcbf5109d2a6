package dev.mullion.engine.watermark;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import org.jspecify.annotations.Nullable;

/**
 * Adds the clock's time to each row. It can also make the clock the stream's watermark, and then the operators that
 * work in event time work in processing time.
 */
public final class ClockOperator implements Operator {
    private static final long MICROS_PER_MILLI = 1000;

    /** How often the watermark follows the clock while no rows come. */
    private static final long TICK_MILLIS = 5;

    private final Clock clock;
    private final boolean drivesWatermark;
    private @Nullable Batch due;
    private long now;

    private ClockOperator(OperatorContext context, boolean drivesWatermark) {
        clock = context.clock();
        this.drivesWatermark = drivesWatermark;
        now = clock.millis();
    }

    /** Leaves the watermark as it is. */
    public static OperatorFactory stamping() {
        return context -> new ClockOperator(context, false);
    }

    /** Keeps the watermark just before the clock's millisecond, so that no row is ever late. */
    public static OperatorFactory driving() {
        return context -> new ClockOperator(context, true);
    }

    @Override
    public void push(int input, Batch batch) {
        now = Math.max(now, clock.millis()); // A wall clock can be set back.
        Batch stamped = batch.append(Values.constant(ScalarType.TIMESTAMP, now * MICROS_PER_MILLI, batch.size()));
        due = stamped.withSteps(drivesWatermark ? tick().steps() : batch.steps());
    }

    @Override
    public long watermark(long watermark) {
        return drivesWatermark ? NO_WATERMARK : watermark;
    }

    @Override
    public long nextTimer() {
        return drivesWatermark ? now + TICK_MILLIS - now % TICK_MILLIS : Clock.NEVER;
    }

    @Override
    public void onTime(long time) {
        now = time;
        due = tick();
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = due;
        due = null;
        return batch;
    }

    @Override
    public void snapshot(StateWriter state) {
        state.writeNumber(now);
    }

    @Override
    public void restore(Batch state) {
        now = Math.max(now, StateWriter.numberIn(state));
        StateForm.require(now < Long.MAX_VALUE / 2 / MICROS_PER_MILLI, "no clock shows its time");
    }

    private Batch tick() {
        return Batch.ofWatermark(now * MICROS_PER_MILLI - 1);
    }
}
