package dev.mullion.stream;

import dev.mullion.stream.function.KeySelector;
import dev.mullion.stream.function.MapFunction;
import dev.mullion.stream.runtime.ColumnOperator;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.graph.Flow;
import dev.mullion.stream.runtime.graph.Spreading;
import java.util.ArrayList;
import java.util.List;

/** A stream of elements of one type. Each method declares a step, and nothing runs until the job is executed. */
public class DataStream<T> {
    final StreamExecutionEnvironment environment;
    final Flow flow;

    DataStream(StreamExecutionEnvironment environment, Flow flow) {
        this.environment = environment;
        this.flow = flow;
    }

    public StreamExecutionEnvironment getExecutionEnvironment() {
        return environment;
    }

    public <R> SingleOutputStreamOperator<R> map(MapFunction<T, R> function) {
        return addOperator("Map", Spreading.FREELY, context -> ColumnOperator.map(context, function));
    }

    /** Groups the elements by key, for state, timers and windows. */
    public <K> KeyedStream<T, K> keyBy(KeySelector<T, K> selector) {
        return new KeyedStream<>(this, selector);
    }

    @SafeVarargs
    public final DataStream<T> union(DataStream<T>... others) {
        List<Flow> flows = new ArrayList<>(List.of(flow));
        for (DataStream<T> other : others) {
            flows.add(sibling(other).flow);
        }
        return new DataStream<>(environment, new Flow.Union(flows));
    }

    /** Declares an operator that reads this stream's elements, without keys. */
    final <R> SingleOutputStreamOperator<R> addOperator(String name, Spreading spreading, StepFactory factory) {
        return environment.addOperator(name, List.of(flow), spreading, factory);
    }

    final <S extends DataStream<?>> S sibling(S other) {
        if (other.environment != environment) {
            throw new IllegalArgumentException("Streams of different environments cannot be combined.");
        }
        return other;
    }
}
