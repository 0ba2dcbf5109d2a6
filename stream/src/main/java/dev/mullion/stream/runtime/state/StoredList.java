package dev.mullion.stream.runtime.state;

import static java.util.Objects.requireNonNull;

import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.state.ListState;
import java.util.ArrayList;
import java.util.List;

/** A list state. Each value expires by itself. */
record StoredList<T>(KeyedStates.Handle handle) implements ListState<T> {
    @Override
    public Iterable<T> get() {
        Object entry = handle.getToShrink();
        if (entry == null) {
            return List.of();
        }
        List<Object> stored = Elements.cast(entry);
        return () -> new LiveItems<>(stored, handle.lifetime, item -> item, handle.lifetime::<T>read);
    }

    @Override
    public void add(T value) {
        Object entry = handle.get();
        if (entry == null) {
            entry = new ArrayList<>(2);
            handle.set(entry);
        }
        Elements.<List<Object>>cast(entry)
                .add(handle.lifetime.store(requireNonNull(value, "A list state takes no null.")));
    }

    @Override
    public void addAll(List<T> values) {
        values.forEach(this::add);
    }

    @Override
    public void update(List<T> values) {
        clear();
        addAll(values);
    }

    @Override
    public void clear() {
        handle.clear();
    }
}
