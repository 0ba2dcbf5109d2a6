package dev.mullion.streaming;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.stream.EventTimes;
import dev.mullion.time.Micros;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** When a streaming query takes its next input. The factory methods have Spark's names. */
public sealed interface Trigger {
    /** At each multiple of the interval on the session's clock, or at once if the last trigger ran past it. */
    record Every(long millis) implements Trigger {
        public Every {
            if (millis < 0) {
                throw Condition.INVALID_PARAMETER_VALUE.error("The interval of a trigger is negative: %d ms.", millis);
            }
        }
    }

    /** The query takes the input that is there, and then ends. */
    enum Drain implements Trigger {
        /** In one trigger, whatever limit the source has. */
        ONCE,
        /** In as many triggers as the source's limit makes, and one more for the last watermark. */
        AVAILABLE_NOW
    }

    /** A trigger at intervals. With 0, the default, each starts as soon as there is input. */
    static Trigger ProcessingTime(long millis) {
        return new Every(millis);
    }

    /** As {@link #ProcessingTime(long)}, with a text such as {@code 10 seconds}. */
    static Trigger ProcessingTime(String interval) {
        return new Every(EventTimes.parseLength(interval) / Micros.PER_MILLISECOND);
    }

    /** As {@link #ProcessingTime(long)}. */
    static Trigger ProcessingTime(long interval, TimeUnit unit) {
        return new Every(unit.toMillis(interval));
    }

    /** As {@link #ProcessingTime(long)}. */
    static Trigger ProcessingTime(Duration interval) {
        return new Every(interval.toMillis());
    }

    /** {@link Drain#ONCE}. */
    static Trigger Once() {
        return Drain.ONCE;
    }

    /** {@link Drain#AVAILABLE_NOW}. */
    static Trigger AvailableNow() {
        return Drain.AVAILABLE_NOW;
    }
}
