package dev.mullion.stream;

import dev.mullion.stream.function.CoFlatMapFunction;
import dev.mullion.stream.function.CoMapFunction;
import dev.mullion.stream.function.CoProcessFunction;
import dev.mullion.stream.function.KeySelector;
import dev.mullion.stream.function.KeyedCoProcessFunction;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.operator.ProcessSteps;
import java.util.List;

/** Two streams for one function, under the lesser of their watermarks. If both are keyed, it has state and timers. */
public final class ConnectedStreams<IN1, IN2> {
    private final DataStream<IN1> first;
    private final DataStream<IN2> second;
    private final boolean isKeyed;

    ConnectedStreams(DataStream<IN1> first, DataStream<IN2> second) {
        this.first = first;
        this.second = second;
        isKeyed = first instanceof KeyedStream && second instanceof KeyedStream;
    }

    public <K> ConnectedStreams<IN1, IN2> keyBy(KeySelector<IN1, K> firstKey, KeySelector<IN2, K> secondKey) {
        return new ConnectedStreams<>(first.keyBy(firstKey), second.keyBy(secondKey));
    }

    public ConnectedStreams<IN1, IN2> keyBy(String firstField, String secondField) {
        return new ConnectedStreams<>(first.keyBy(firstField), second.keyBy(secondField));
    }

    public ConnectedStreams<IN1, IN2> keyBy(int firstPosition, int secondPosition) {
        return new ConnectedStreams<>(first.keyBy(firstPosition), second.keyBy(secondPosition));
    }

    public <R> SingleOutputStreamOperator<R> map(CoMapFunction<IN1, IN2, R> function) {
        return addOperator("Co-Map", ProcessSteps.map(function, isKeyed));
    }

    public <R> SingleOutputStreamOperator<R> flatMap(CoFlatMapFunction<IN1, IN2, R> function) {
        return addOperator("Co-Flat Map", ProcessSteps.flatMap(function, isKeyed));
    }

    public <R> SingleOutputStreamOperator<R> process(CoProcessFunction<IN1, IN2, R> function) {
        return addOperator("Co-Process", ProcessSteps.process(function, isKeyed));
    }

    public <K, R> SingleOutputStreamOperator<R> process(KeyedCoProcessFunction<K, IN1, IN2, R> function) {
        if (!isKeyed) {
            throw new IllegalStateException("A KeyedCoProcessFunction needs keyBy on both streams.");
        }
        return addOperator("Co-Keyed-Process", ProcessSteps.process(function));
    }

    private <R> SingleOutputStreamOperator<R> addOperator(String name, StepFactory factory) {
        if (first instanceof KeyedStream<IN1, ?> left && second instanceof KeyedStream<IN2, ?> right) {
            return first.environment.addOperator(name, List.of(left.keyed, right.keyed), Spreading.BY_KEY, factory);
        }
        return first.environment.addOperator(name, List.of(first.flow, second.flow), Spreading.ON_REQUEST, factory);
    }
}
