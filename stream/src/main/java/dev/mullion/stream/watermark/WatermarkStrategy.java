package dev.mullion.stream.watermark;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Gives a stream its timestamps and its watermark. */
public interface WatermarkStrategy<T> extends TimestampAssignerSupplier<T>, WatermarkGeneratorSupplier<T> {
    /** For elements that come at most this much behind the latest. */
    static <T> WatermarkStrategy<T> forBoundedOutOfOrderness(Duration maxOutOfOrderness) {
        return context -> new BoundedOutOfOrdernessWatermarks<>(maxOutOfOrderness);
    }

    static <T> WatermarkStrategy<T> forMonotonousTimestamps() {
        return forBoundedOutOfOrderness(Duration.ZERO);
    }

    static <T> WatermarkStrategy<T> forGenerator(WatermarkGeneratorSupplier<T> generator) {
        return generator::createWatermarkGenerator;
    }

    static <T> WatermarkStrategy<T> noWatermarks() {
        return context -> new NoWatermarksGenerator<>();
    }

    /** Keeps the timestamps that the elements have. */
    @Override
    default TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        return (element, recordTimestamp) -> recordTimestamp;
    }

    /** How long without an element makes the stream idle; null if it never is. */
    default @Nullable Duration idleTimeout() {
        return null;
    }

    default WatermarkStrategy<T> withTimestampAssigner(SerializableTimestampAssigner<T> assigner) {
        return new CombinedStrategy<>(this, context -> assigner, idleTimeout());
    }

    default WatermarkStrategy<T> withTimestampAssigner(TimestampAssignerSupplier<T> assigner) {
        return new CombinedStrategy<>(this, assigner, idleTimeout());
    }

    /** After this long without an element, the stream no longer holds back those that it is combined with. */
    default WatermarkStrategy<T> withIdleness(Duration timeout) {
        if (!timeout.isPositive()) {
            throw new IllegalArgumentException("The idle timeout must be positive, not " + timeout + ".");
        }
        return new CombinedStrategy<>(this, this, timeout);
    }
}
