package dev.mullion.stream.function;

import dev.mullion.stream.state.AggregatingState;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.state.MapState;
import dev.mullion.stream.state.MapStateDescriptor;
import dev.mullion.stream.state.ReducingState;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;

/** Gives state by name. Each handle always shows the state of the key that is being worked on. */
public interface KeyedStateStore {
    <T> ValueState<T> getState(ValueStateDescriptor<T> descriptor);

    <T> ListState<T> getListState(ListStateDescriptor<T> descriptor);

    <K, V> MapState<K, V> getMapState(MapStateDescriptor<K, V> descriptor);

    <T> ReducingState<T> getReducingState(ReducingStateDescriptor<T> descriptor);

    <IN, ACC, OUT> AggregatingState<IN, OUT> getAggregatingState(AggregatingStateDescriptor<IN, ACC, OUT> descriptor);
}
