package dev.mullion.stream;

import dev.mullion.stream.function.KeySelector;
import dev.mullion.stream.runtime.ColumnOperator;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.graph.Flow;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.graph.Step;
import java.util.List;

/** A stream whose elements are grouped by key. Those of one key are dealt with in their order, by one instance. */
public final class KeyedStream<T, K> extends DataStream<T> {
    /** The elements with their keys and hashes. It runs only if an operator reads it. */
    final Flow keyed;

    private final KeySelector<T, K> selector;

    KeyedStream(DataStream<T> input, KeySelector<T, K> selector) {
        super(input.environment, input.flow);
        this.selector = selector;
        keyed = Step.operator("Key By", List.of(flow), Spreading.NEVER, context -> ColumnOperator.keyBy(context, selector));
    }

    public KeySelector<T, K> getKeySelector() {
        return selector;
    }

    /** Declares an operator that reads this stream's elements with their keys. */
    <R> SingleOutputStreamOperator<R> addKeyedOperator(String name, StepFactory factory) {
        return environment.addOperator(name, List.of(keyed), Spreading.BY_KEY, factory);
    }
}
