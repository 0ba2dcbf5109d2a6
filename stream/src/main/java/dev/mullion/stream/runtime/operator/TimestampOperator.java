package dev.mullion.stream.runtime.operator;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.Splits;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.watermark.Horizon;
import dev.mullion.engine.watermark.IdleTimer;
import dev.mullion.engine.watermark.SplitWatermarks;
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
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives elements their timestamps, and replaces the stream's watermark by one that may rise after each of them. */
public final class TimestampOperator<T>
        implements Operator, WatermarkOutput, WatermarkGeneratorSupplier.Context, TimestampAssignerSupplier.Context {
    private final StepContext context;
    private final Clock clock;
    private final TimestampAssigner<T> assigner;
    private final WatermarkStrategy<T> strategy;
    private final Map<String, WatermarkGenerator<T>> generators = new HashMap<>();
    private final SplitWatermarks splits;
    private final Horizon horizon;
    private final long tickMillis;
    private final IdleTimer idleness;
    private long nextTick;
    private boolean isIdle;
    private long watermark = NO_WATERMARK;

    /** How far the other splits let the watermark of the one in hand count. */
    private long allowed;

    private int position;
    private Steps.Builder rises = new Steps.Builder();
    private @Nullable Batch due;

    /**
     * @param intervalMillis the time between calls of a program's own generator, or 0 for none
     * @param isAtSource whether each split of the source gets a generator and a watermark of its own
     */
    public TimestampOperator(
            StepContext context, WatermarkStrategy<T> strategy, long intervalMillis, boolean isAtSource) {
        this.strategy = strategy;
        this.context = context;
        clock = context.runner().clock();
        assigner = strategy.createTimestampAssigner(this);
        WatermarkGenerator<T> generator = generatorOf(Splits.ONE.current());
        boolean followsElements = generator.getClass() == BoundedOutOfOrdernessWatermarks.class
                || generator instanceof NoWatermarksGenerator;
        tickMillis = followsElements ? 0 : intervalMillis;
        Duration timeout = strategy.idleTimeout();
        long idleMillis = timeout == null ? 0 : Math.max(1, timeout.toMillis());
        idleness = new IdleTimer(context.runner(), idleMillis);
        splits = new SplitWatermarks(context.runner(), isAtSource, idleMillis);
        horizon = new Horizon(context.runner());
        nextTick = after(tickMillis);
    }

    @Override
    public void push(int input, Batch batch) {
        Object[] elements = Elements.objects(batch, Elements.VALUES);
        long[] before = Elements.longs(batch, Elements.TIMESTAMPS);
        long[] timestamps = new long[batch.size()];
        // About as many as in the last batch, which is far fewer than its rows if they share their times.
        begin(rises.count() + 1);
        long latest = horizon.millis();
        try {
            WatermarkGenerator<T> generator = generatorOf(splits.turnToBatch());
            allowed = splits.allowed();
            for (int row = 0; row < timestamps.length; row++) {
                T element = Elements.cast(elements[row]);
                timestamps[row] = assigner.extractTimestamp(element, before[row]);
                position = row + 1;
                isIdle = false;
                if (timestamps[row] <= latest) {
                    generator.onEvent(element, timestamps[row], this);
                    generator.onPeriodicEmit(this);
                } else if (!(generator instanceof NoWatermarksGenerator)) {
                    horizon.passOver(timestamps[row]);
                }
            }
        } catch (RuntimeException e) {
            throw context.failure(e);
        }
        idleness.restart();
        end(Elements.batch(batch.size(), elements, timestamps));
    }

    @Override
    public long nextTimer() {
        return Math.min(Math.min(nextTick, splits.nextTimer()), idleness.due());
    }

    @Override
    public void onTime(long now) {
        begin(1);
        if (nextTick <= now) {
            nextTick = after(tickMillis);
            try {
                for (String split : splits.names()) {
                    splits.turnTo(split);
                    allowed = splits.allowed();
                    generatorOf(split).onPeriodicEmit(this);
                }
            } catch (RuntimeException e) {
                throw context.failure(e);
            }
        }
        rise(splits.onTime(now));
        isIdle |= splits.isIdle(idleness.hasExpired(now));
        end(new Batch(0));
    }

    @Override
    public void emitWatermark(Watermark mark) {
        splits.raise(mark.getTimestamp());
        rise(Math.min(splits.own(), allowed));
    }

    private void rise(long reached) {
        if (reached > watermark) {
            watermark = reached;
            isIdle = false;
            rises.add(position, watermark);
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
        splits.snapshot(watermark, state);
    }

    @Override
    public void restore(Batch state) {
        watermark = splits.restore(state);
    }

    private WatermarkGenerator<T> generatorOf(String split) {
        return generators.computeIfAbsent(split, unknown -> strategy.createWatermarkGenerator(this));
    }

    private void begin(int expectedSteps) {
        rises = new Steps.Builder(expectedSteps);
        position = 0;
    }

    private void end(Batch rows) {
        due = rows.size() == 0 && rises.count() == 0 ? null : rows.withSteps(rises.build());
        if (isIdle) {
            context.runner().markIdle();
        }
    }

    private long after(long millis) {
        return millis == 0 ? Clock.NEVER : Millis.plus(clock.millis(), millis);
    }
}
