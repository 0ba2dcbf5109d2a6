package dev.mullion.stream.function;

import dev.mullion.stream.state.AggregatingState;
import dev.mullion.stream.state.StateDescriptor;
import dev.mullion.stream.type.TypeInformation;

/** Names an {@link AggregatingState}, and gives its function. */
public final class AggregatingStateDescriptor<IN, ACC, OUT> extends StateDescriptor<AggregatingState<IN, OUT>, ACC> {
    private final AggregateFunction<IN, ACC, OUT> function;

    public AggregatingStateDescriptor(String name, AggregateFunction<IN, ACC, OUT> function) {
        super(name);
        this.function = function;
    }

    public AggregatingStateDescriptor(String name, AggregateFunction<IN, ACC, OUT> function, Class<ACC> type) {
        this(name, function);
    }

    public AggregatingStateDescriptor(
            String name, AggregateFunction<IN, ACC, OUT> function, TypeInformation<ACC> type) {
        this(name, function);
    }

    public AggregateFunction<IN, ACC, OUT> getAggregateFunction() {
        return function;
    }
}
