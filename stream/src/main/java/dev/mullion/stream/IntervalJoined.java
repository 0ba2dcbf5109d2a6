package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ProcessJoinFunction;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.operator.IntervalJoinOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An interval join with its bounds. An element whose time is before the watermark is late, and joins nothing. */
public final class IntervalJoined<L, R, K> {
    private final KeyedStream<L, K> left;
    private final KeyedStream<R, K> right;
    private final long lower;
    private final long upper;
    private boolean excludesLower;
    private boolean excludesUpper;
    private @Nullable OutputTag<L> leftLate;
    private @Nullable OutputTag<R> rightLate;

    IntervalJoined(KeyedStream<L, K> left, KeyedStream<R, K> right, long lower, long upper) {
        this.left = left;
        this.right = right;
        this.lower = lower;
        this.upper = upper;
    }

    @CanIgnoreReturnValue
    public IntervalJoined<L, R, K> lowerBoundExclusive() {
        excludesLower = true;
        return this;
    }

    @CanIgnoreReturnValue
    public IntervalJoined<L, R, K> upperBoundExclusive() {
        excludesUpper = true;
        return this;
    }

    @CanIgnoreReturnValue
    public IntervalJoined<L, R, K> sideOutputLeftLateData(OutputTag<L> tag) {
        leftLate = tag;
        return this;
    }

    @CanIgnoreReturnValue
    public IntervalJoined<L, R, K> sideOutputRightLateData(OutputTag<R> tag) {
        rightLate = tag;
        return this;
    }

    public <OUT> SingleOutputStreamOperator<OUT> process(ProcessJoinFunction<L, R, OUT> function) {
        var interval = new IntervalJoinOperator.Interval(
                excludesLower ? lower + 1 : lower, excludesUpper ? upper - 1 : upper, leftLate, rightLate);
        return left.environment.addOperator(
                "Interval Join",
                List.of(left.keyed, right.keyed),
                Spreading.BY_KEY,
                context -> new IntervalJoinOperator<>(context, interval, function));
    }
}
