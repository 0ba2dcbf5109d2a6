package dev.mullion.stream;

import dev.mullion.stream.function.FilterFunction;
import dev.mullion.stream.function.FlatMapFunction;
import dev.mullion.stream.function.FoldFunction;
import dev.mullion.stream.function.KeySelector;
import dev.mullion.stream.function.KeyedProcessFunction;
import dev.mullion.stream.function.MapFunction;
import dev.mullion.stream.function.ProcessFunction;
import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.graph.Flow;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.graph.Step;
import dev.mullion.stream.runtime.operator.ColumnOperator;
import dev.mullion.stream.runtime.operator.ProcessSteps;
import dev.mullion.stream.runtime.operator.RollingOperator;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.window.CountEvictor;
import dev.mullion.stream.window.CountTrigger;
import dev.mullion.stream.window.GlobalWindow;
import dev.mullion.stream.window.GlobalWindows;
import dev.mullion.stream.window.PurgingTrigger;
import dev.mullion.stream.window.TimeWindow;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import java.time.Duration;
import java.util.List;

/** A stream whose elements are grouped by key. Those of one key are dealt with in their order, by one instance. */
public final class KeyedStream<T, K> extends DataStream<T> implements Reducing<T> {
    /** The elements with their keys and hashes. It runs only if an operator reads it. */
    final Flow keyed;

    private final KeySelector<T, K> selector;

    KeyedStream(DataStream<T> input, KeySelector<T, K> selector) {
        super(input.environment, input.flow);
        this.selector = selector;
        keyed = Step.operator(
                "Key By", List.of(flow), Spreading.WITH_INPUT, context -> ColumnOperator.keyBy(context, selector));
    }

    public KeySelector<T, K> getKeySelector() {
        return selector;
    }

    /** A rich function has keyed state here, as it does in flatMap and filter. */
    @Override
    public <R> SingleOutputStreamOperator<R> map(MapFunction<T, R> function) {
        return addKeyedOperator("Map", ProcessSteps.map(function, true));
    }

    @Override
    public <R> SingleOutputStreamOperator<R> flatMap(FlatMapFunction<T, R> function) {
        return addKeyedOperator("Flat Map", ProcessSteps.flatMap(function, true));
    }

    @Override
    public SingleOutputStreamOperator<T> filter(FilterFunction<T> function) {
        return addKeyedOperator("Filter", ProcessSteps.filter(function, true));
    }

    @Override
    public <R> SingleOutputStreamOperator<R> process(ProcessFunction<T, R> function) {
        return addKeyedOperator("Process", ProcessSteps.process(function, true));
    }

    public <R> SingleOutputStreamOperator<R> process(KeyedProcessFunction<K, T, R> function) {
        return addKeyedOperator("Keyed Process", ProcessSteps.process(function));
    }

    /** Emits the key's result so far after each of its elements. */
    @Override
    public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> function) {
        return addKeyedOperator("Keyed Reduce", RollingOperator.reduce(function));
    }

    /** As {@link #reduce}, where each key starts from a copy of {@code initial}. */
    public <R> SingleOutputStreamOperator<R> fold(R initial, FoldFunction<T, R> function) {
        return addKeyedOperator("Keyed Fold", RollingOperator.fold(initial, function));
    }

    /** Cuts each key's elements into windows. */
    public <W extends Window> WindowedStream<T, K, W> window(WindowAssigner<? super T, W> assigner) {
        return new WindowedStream<>(this, assigner);
    }

    /** A window for every {@code size} elements of a key. One that is not full when the input ends gives nothing. */
    public WindowedStream<T, K, GlobalWindow> countWindow(long size) {
        return window(GlobalWindows.create()).trigger(PurgingTrigger.of(CountTrigger.of(size)));
    }

    /** After every {@code slide} elements of a key, a window of the last {@code size}, or of as many as there are. */
    public WindowedStream<T, K, GlobalWindow> countWindow(long size, long slide) {
        return window(GlobalWindows.create()).evictor(CountEvictor.of(size)).trigger(CountTrigger.of(slide));
    }

    /** Tumbling windows, in event time unless the environment's time characteristic is processing time. */
    public WindowedStream<T, K, TimeWindow> timeWindow(Duration size) {
        return window(environment.tumbling(size));
    }

    /** Sliding windows, in the same time as {@link #timeWindow(Duration)}. */
    public WindowedStream<T, K, TimeWindow> timeWindow(Duration size, Duration slide) {
        return window(environment.sliding(size, slide));
    }

    public WindowedStream<T, K, TimeWindow> timeWindow(Time size) {
        return timeWindow(size.toDuration());
    }

    public WindowedStream<T, K, TimeWindow> timeWindow(Time size, Time slide) {
        return timeWindow(size.toDuration(), slide.toDuration());
    }

    public <R> IntervalJoin<T, R, K> intervalJoin(KeyedStream<R, K> other) {
        return new IntervalJoin<>(this, sibling(other));
    }

    /** Declares an operator that reads this stream's elements with their keys. */
    <R> SingleOutputStreamOperator<R> addKeyedOperator(String name, StepFactory factory) {
        return environment.addOperator(name, List.of(keyed), Spreading.BY_KEY, factory);
    }
}
