package dev.mullion.stream.function;

import dev.mullion.stream.state.ReducingState;
import dev.mullion.stream.state.StateDescriptor;
import dev.mullion.stream.type.TypeInformation;

/** Names a {@link ReducingState}, and gives its function. */
public final class ReducingStateDescriptor<T> extends StateDescriptor<ReducingState<T>, T> {
    private final ReduceFunction<T> function;

    public ReducingStateDescriptor(String name, ReduceFunction<T> function) {
        super(name);
        this.function = function;
    }

    public ReducingStateDescriptor(String name, ReduceFunction<T> function, Class<T> type) {
        this(name, function);
    }

    public ReducingStateDescriptor(String name, ReduceFunction<T> function, TypeInformation<T> type) {
        this(name, function);
    }

    public ReduceFunction<T> getReduceFunction() {
        return function;
    }
}
