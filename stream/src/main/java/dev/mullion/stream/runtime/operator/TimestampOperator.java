package dev.mullion.stream.runtime.operator;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.watermark.IdleTimer;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.Millis;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.watermark.BoundedOutOfOrdernessWatermarks;
import dev.mullion.stream.watermark.NoWatermarksGenerator;
import dev.mullion.stream.watermark.TimestampAssigner;
import dev.mullion.stream.watermark.TimestampAssignerSupplier;
import dev.mullion.stream.watermark.Watermark;
import dev.mullion.stream.watermark.WatermarkGenerator;
import dev.mullion.stream.watermark.WatermarkGeneratorSupplier;
import dev.mullion.stream.watermark.WatermarkOutput;
import dev.mullion.stream.watermark.WatermarkStrategy;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives elements their timestamps, and replaces the stream's watermark by one that may rise after each of them. */
public final class TimestampOperator<T>
        implements Operator, WatermarkOutput, WatermarkGeneratorSupplier.Context, TimestampAssignerSupplier.Context {
    private final StepContext context;
    private final Clock clock;
    private final TimestampAssigner<T> assigner;
    private final WatermarkGenerator<T> generator;
    private final long tickMillis;
    private final IdleTimer idleness;
    private long nextTick;
    private boolean isIdle;
    private long watermark = NO_WATERMARK;

    private int position;
    private int[] positions = new int[0];
    private long[] rises = new long[0];
    private int steps;
    private @Nullable Batch due;

    /** {@code intervalMillis} is the time between calls of a program's own generator, or 0 for none. */
    public TimestampOperator(StepContext context, WatermarkStrategy<T> strategy, long intervalMillis) {
        this.context = context;
        clock = context.runner().clock();
        assigner = strategy.createTimestampAssigner(this);
        generator = strategy.createWatermarkGenerator(this);
        boolean followsElements = generator.getClass() == BoundedOutOfOrdernessWatermarks.class
                || generator instanceof NoWatermarksGenerator;
        tickMillis = followsElements ? 0 : intervalMillis;
        Duration timeout = strategy.idleTimeout();
        idleness = new IdleTimer(context.runner(), timeout == null ? 0 : Math.max(1, timeout.toMillis()));
        nextTick = after(tickMillis);
    }

    @Override
    public void push(int input, Batch batch) {
        Object[] elements = Elements.objects(batch, Elements.VALUES);
        long[] before = Elements.longs(batch, Elements.TIMESTAMPS);
        long[] timestamps = new long[batch.size()];
        begin(batch.size());
        try {
            for (int row = 0; row < timestamps.length; row++) {
                T element = Elements.cast(elements[row]);
                timestamps[row] = assigner.extractTimestamp(element, before[row]);
                position = row + 1;
                isIdle = false;
                generator.onEvent(element, timestamps[row], this);
                generator.onPeriodicEmit(this);
            }
        } catch (RuntimeException e) {
            throw context.failure(e);
        }
        idleness.restart();
        end(Elements.batch(batch.size(), elements, timestamps));
    }

    @Override
    public long nextTimer() {
        return Math.min(nextTick, idleness.due());
    }

    @Override
    public void onTime(long now) {
        begin(1);
        if (nextTick <= now) {
            nextTick = after(tickMillis);
            try {
                generator.onPeriodicEmit(this);
            } catch (RuntimeException e) {
                throw context.failure(e);
            }
        }
        isIdle |= idleness.hasExpired(now);
        end(new Batch(0));
    }

    @Override
    public void emitWatermark(Watermark mark) {
        if (mark.getTimestamp() > watermark) {
            watermark = mark.getTimestamp();
            isIdle = false;
            if (steps == positions.length) {
                positions = Arrays.copyOf(positions, 2 * steps);
                rises = Arrays.copyOf(rises, 2 * steps);
            }
            positions[steps] = position;
            rises[steps++] = watermark;
        }
    }

    @Override
    public void markIdle() {
        isIdle = true;
    }

    @Override
    public void markActive() {
        isIdle = false;
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = due;
        due = null;
        return batch;
    }

    /** A generator starts anew after a restore, as in Flink, but the watermark does not fall back. */
    @Override
    public void snapshot(StateWriter state) {
        state.writeByKey(new Batch(1, new LongVector(1, new long[] {watermark}, null)));
    }

    @Override
    public void restore(Batch state) {
        watermark = ((LongVector) state.column(0).flatten()).values()[0];
    }

    private void begin(int expectedSteps) {
        positions = new int[expectedSteps];
        rises = new long[expectedSteps];
        position = 0;
        steps = 0;
    }

    private void end(Batch rows) {
        due = rows.size() == 0 && steps == 0 ? null : rows.withSteps(new Steps(steps, positions, rises));
        if (isIdle) {
            context.runner().markIdle();
        }
    }

    private long after(long millis) {
        return millis == 0 ? Clock.NEVER : Millis.plus(clock.millis(), millis);
    }
}
