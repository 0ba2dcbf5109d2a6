package dev.mullion.stream.runtime.state;

import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.state.AggregatingState;
import dev.mullion.stream.state.ReducingState;
import dev.mullion.stream.state.ValueState;
import org.jspecify.annotations.Nullable;

/** A value state, and the two states that keep their result in one. */
record StoredValue<T>(KeyedStates.Handle handle) implements ValueState<T> {
    @Override
    public @Nullable T value() {
        Object stored = handle.get();
        return stored == null || handle.lifetime.hasExpired(stored) ? null : handle.lifetime.<T>read(stored);
    }

    @Override
    public void update(@Nullable T value) {
        if (value == null) {
            clear();
        } else {
            handle.set(handle.lifetime.store(value));
        }
    }

    @Override
    public void clear() {
        handle.clear();
    }

    record Reducing<T>(StoredValue<T> result, ReduceFunction<T> function) implements ReducingState<T> {
        @Override
        public @Nullable T get() {
            return result.value();
        }

        @Override
        public void add(T value) throws Exception {
            T soFar = result.value();
            result.update(soFar == null ? value : function.reduce(soFar, value));
        }

        @Override
        public void clear() {
            result.clear();
        }
    }

    record Aggregating<IN, ACC, OUT>(StoredValue<ACC> accumulator, AggregateFunction<IN, ACC, OUT> function)
            implements AggregatingState<IN, OUT> {
        @Override
        public @Nullable OUT get() {
            ACC soFar = accumulator.value();
            return soFar == null ? null : function.getResult(soFar);
        }

        @Override
        public void add(IN value) {
            ACC soFar = accumulator.value();
            accumulator.update(function.add(value, soFar == null ? function.createAccumulator() : soFar));
        }

        @Override
        public void clear() {
            accumulator.clear();
        }
    }
}
