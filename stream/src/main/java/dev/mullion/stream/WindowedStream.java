package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.FoldFunction;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.window.Firings;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.window.Evictor;
import dev.mullion.stream.window.ProcessWindowFunction;
import dev.mullion.stream.window.Trigger;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import dev.mullion.stream.window.WindowFunction;
import java.time.Duration;

/**
 * A keyed stream cut into windows. A function turns it into a stream again, whose elements have their window's last
 * millisecond as their timestamp. Functions see a window's elements in the order they came.
 */
public final class WindowedStream<T, K, W extends Window> implements Reducing<T> {
    private final WindowSettings<T, W> settings;

    WindowedStream(KeyedStream<T, K> input, WindowAssigner<? super T, W> assigner) {
        settings = new WindowSettings<>(input, Spreading.BY_KEY, assigner);
    }

    /** Replaces the assigner's trigger. */
    @CanIgnoreReturnValue
    public WindowedStream<T, K, W> trigger(Trigger<? super T, ? super W> trigger) {
        settings.setTrigger(trigger);
        return this;
    }

    /** Has elements removed each time a window fires. */
    @CanIgnoreReturnValue
    public WindowedStream<T, K, W> evictor(Evictor<? super T, ? super W> evictor) {
        settings.setEvictor(evictor);
        return this;
    }

    /** Keeps event-time windows open this long after their end. By default each element in that time fires them again. */
    @CanIgnoreReturnValue
    public WindowedStream<T, K, W> allowedLateness(Duration lateness) {
        settings.setLateness(lateness);
        return this;
    }

    @CanIgnoreReturnValue
    public WindowedStream<T, K, W> allowedLateness(Time lateness) {
        return allowedLateness(lateness.toDuration());
    }

    /** Sends the elements that come after all their windows have closed to a side output of the result. */
    @CanIgnoreReturnValue
    public WindowedStream<T, K, W> sideOutputLateData(OutputTag<T> tag) {
        settings.setLateTag(tag);
        return this;
    }

    /** Combines each element with the result so far, so that a window holds one value. */
    @Override
    public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> reduce) {
        return settings.reduce(reduce, Firings.passingOn());
    }

    /** Hands the reduced value to a function that knows the key and the window. */
    public <R> SingleOutputStreamOperator<R> reduce(ReduceFunction<T> reduce, WindowFunction<T, R, K, W> function) {
        return settings.reduce(reduce, Firings.of(function));
    }

    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, ProcessWindowFunction<T, R, K, W> function) {
        return settings.reduce(reduce, Firings.of(function));
    }

    /** Adds each element to the window's own copy of {@code initial}. Windows that merge cannot be folded. */
    public <R> SingleOutputStreamOperator<R> fold(R initial, FoldFunction<T, R> fold) {
        return settings.fold(initial, fold, Firings.passingOn());
    }

    public <A, R> SingleOutputStreamOperator<R> fold(
            A initial, FoldFunction<T, A> fold, WindowFunction<A, R, K, W> function) {
        return settings.fold(initial, fold, Firings.of(function));
    }

    public <A, R> SingleOutputStreamOperator<R> fold(
            A initial, FoldFunction<T, A> fold, ProcessWindowFunction<A, R, K, W> function) {
        return settings.fold(initial, fold, Firings.of(function));
    }

    /** Adds each element to the window's accumulator. */
    public <A, R> SingleOutputStreamOperator<R> aggregate(AggregateFunction<T, A, R> aggregate) {
        return settings.aggregate(aggregate, Firings.passingOn());
    }

    public <A, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, A, V> aggregate, WindowFunction<V, R, K, W> function) {
        return settings.aggregate(aggregate, Firings.of(function));
    }

    public <A, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, A, V> aggregate, ProcessWindowFunction<V, R, K, W> function) {
        return settings.aggregate(aggregate, Firings.of(function));
    }

    /** Keeps all of a window's elements, and hands them to the function. */
    public <R> SingleOutputStreamOperator<R> apply(WindowFunction<T, R, K, W> function) {
        return settings.list(Firings.of(function));
    }

    /** As {@link #apply}, with the time, state and side outputs. */
    public <R> SingleOutputStreamOperator<R> process(ProcessWindowFunction<T, R, K, W> function) {
        return settings.list(Firings.of(function));
    }
}
