package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.FoldFunction;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.window.Firings;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.window.AllWindowFunction;
import dev.mullion.stream.window.Evictor;
import dev.mullion.stream.window.ProcessAllWindowFunction;
import dev.mullion.stream.window.Trigger;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import java.time.Duration;

/** A whole stream cut into windows, which one instance computes. Its methods are those of {@link WindowedStream}. */
public final class AllWindowedStream<T, W extends Window> implements Reducing<T> {
    private final WindowSettings<T, W> settings;

    AllWindowedStream(DataStream<T> input, WindowAssigner<? super T, W> assigner) {
        settings = new WindowSettings<>(input.keyBy(element -> 0), Spreading.NEVER, assigner);
    }

    @CanIgnoreReturnValue
    public AllWindowedStream<T, W> trigger(Trigger<? super T, ? super W> trigger) {
        settings.setTrigger(trigger);
        return this;
    }

    @CanIgnoreReturnValue
    public AllWindowedStream<T, W> evictor(Evictor<? super T, ? super W> evictor) {
        settings.setEvictor(evictor);
        return this;
    }

    @CanIgnoreReturnValue
    public AllWindowedStream<T, W> allowedLateness(Duration lateness) {
        settings.setLateness(lateness);
        return this;
    }

    @CanIgnoreReturnValue
    public AllWindowedStream<T, W> allowedLateness(Time lateness) {
        return allowedLateness(lateness.toDuration());
    }

    @CanIgnoreReturnValue
    public AllWindowedStream<T, W> sideOutputLateData(OutputTag<T> tag) {
        settings.setLateTag(tag);
        return this;
    }

    @Override
    public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> reduce) {
        return settings.reduce(reduce, Firings.passingOn());
    }

    public <R> SingleOutputStreamOperator<R> reduce(ReduceFunction<T> reduce, AllWindowFunction<T, R, W> function) {
        return settings.reduce(reduce, Firings.of(function));
    }

    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, ProcessAllWindowFunction<T, R, W> function) {
        return settings.reduce(reduce, Firings.of(function));
    }

    public <R> SingleOutputStreamOperator<R> fold(R initial, FoldFunction<T, R> fold) {
        return settings.fold(initial, fold, Firings.passingOn());
    }

    public <A, R> SingleOutputStreamOperator<R> fold(
            A initial, FoldFunction<T, A> fold, AllWindowFunction<A, R, W> function) {
        return settings.fold(initial, fold, Firings.of(function));
    }

    public <A, R> SingleOutputStreamOperator<R> fold(
            A initial, FoldFunction<T, A> fold, ProcessAllWindowFunction<A, R, W> function) {
        return settings.fold(initial, fold, Firings.of(function));
    }

    public <A, R> SingleOutputStreamOperator<R> aggregate(AggregateFunction<T, A, R> aggregate) {
        return settings.aggregate(aggregate, Firings.passingOn());
    }

    public <A, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, A, V> aggregate, AllWindowFunction<V, R, W> function) {
        return settings.aggregate(aggregate, Firings.of(function));
    }

    public <A, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, A, V> aggregate, ProcessAllWindowFunction<V, R, W> function) {
        return settings.aggregate(aggregate, Firings.of(function));
    }

    public <R> SingleOutputStreamOperator<R> apply(AllWindowFunction<T, R, W> function) {
        return settings.list(Firings.of(function));
    }

    public <R> SingleOutputStreamOperator<R> process(ProcessAllWindowFunction<T, R, W> function) {
        return settings.list(Firings.of(function));
    }
}
