package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.time.Time;
import java.time.Duration;

/** Two keyed streams that are to be joined where their event times are near each other. */
public final class IntervalJoin<L, R, K> {
    private final KeyedStream<L, K> left;
    private final KeyedStream<R, K> right;

    IntervalJoin(KeyedStream<L, K> left, KeyedStream<R, K> right) {
        this.left = left;
        this.right = right;
    }

    /** Changes nothing, since an interval join has no other time. */
    @CanIgnoreReturnValue
    public IntervalJoin<L, R, K> inEventTime() {
        return this;
    }

    /** Pairs elements where {@code left + lower <= right <= left + upper}. */
    public IntervalJoined<L, R, K> between(Duration lower, Duration upper) {
        if (lower.compareTo(upper) > 0) {
            throw new IllegalArgumentException("The lower bound " + lower + " is above the upper bound " + upper + ".");
        }
        return new IntervalJoined<>(left, right, lower.toMillis(), upper.toMillis());
    }

    public IntervalJoined<L, R, K> between(Time lower, Time upper) {
        return between(lower.toDuration(), upper.toDuration());
    }
}
