package dev.mullion.stream.runtime;

import dev.mullion.stream.function.AggregatingStateDescriptor;
import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.ReducingStateDescriptor;
import dev.mullion.stream.function.RuntimeContext;
import dev.mullion.stream.function.TaskInfo;
import dev.mullion.stream.state.AggregatingState;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.state.MapState;
import dev.mullion.stream.state.MapStateDescriptor;
import dev.mullion.stream.state.ReducingState;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import org.jspecify.annotations.Nullable;

/** The runtime context of a rich function. */
public record FunctionContext(
        TaskInfo getTaskInfo, @Nullable KeyedStateStore states) implements RuntimeContext, OpenContext {
    @Override
    public <T> ValueState<T> getState(ValueStateDescriptor<T> descriptor) {
        return keyed().getState(descriptor);
    }

    @Override
    public <T> ListState<T> getListState(ListStateDescriptor<T> descriptor) {
        return keyed().getListState(descriptor);
    }

    @Override
    public <K, V> MapState<K, V> getMapState(MapStateDescriptor<K, V> descriptor) {
        return keyed().getMapState(descriptor);
    }

    @Override
    public <T> ReducingState<T> getReducingState(ReducingStateDescriptor<T> descriptor) {
        return keyed().getReducingState(descriptor);
    }

    @Override
    public <IN, ACC, OUT> AggregatingState<IN, OUT> getAggregatingState(
            AggregatingStateDescriptor<IN, ACC, OUT> descriptor) {
        return keyed().getAggregatingState(descriptor);
    }

    KeyedStateStore keyed() {
        if (states == null) {
            throw new IllegalStateException("State belongs to a key. Call keyBy right before this operator.");
        }
        return states;
    }
}
