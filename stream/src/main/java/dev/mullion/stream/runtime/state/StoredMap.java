package dev.mullion.stream.runtime.state;

import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.state.MapState;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A map state. Each entry expires by itself. */
record StoredMap<K, V>(KeyedStates.Handle handle) implements MapState<K, V> {
    @Override
    public @Nullable V get(K key) {
        Object stored = map(handle.get()).get(key);
        return stored == null || handle.lifetime.hasExpired(stored) ? null : handle.lifetime.<V>read(stored);
    }

    @Override
    public void put(K key, V value) {
        Object entry = handle.get();
        if (entry == null) {
            entry = new HashMap<K, Object>(4);
            handle.set(entry);
        }
        map(entry).put(key, handle.lifetime.store(value));
    }

    @Override
    public void putAll(Map<K, V> map) {
        map.forEach(this::put);
    }

    @Override
    public void remove(K key) {
        map(handle.getToShrink()).remove(key);
    }

    @Override
    public boolean contains(K key) {
        if (handle.lifetime.isEndless()) {
            return map(handle.get()).containsKey(key);
        }
        Object stored = map(handle.get()).get(key);
        return stored != null && (get(key) != null || !handle.lifetime.hasExpired(stored));
    }

    @Override
    public boolean isEmpty() {
        Map<K, Object> map = map(handle.getToShrink());
        for (Iterator<Object> values = map.values().iterator();
                values.hasNext() && handle.lifetime.hasExpired(values.next()); ) {
            values.remove();
        }
        return map.isEmpty();
    }

    @Override
    public Iterator<Map.Entry<K, V>> iterator() {
        return entries().iterator();
    }

    @Override
    public Iterable<Map.Entry<K, V>> entries() {
        return view(this::shown);
    }

    @Override
    public Iterable<K> keys() {
        return view(entry -> shown(entry).getKey());
    }

    @Override
    public Iterable<V> values() {
        return view(entry -> shown(entry).getValue());
    }

    @Override
    public void clear() {
        handle.clear();
    }

    private Map<K, Object> map(@Nullable Object entry) {
        return entry == null ? Collections.emptyMap() : Elements.<Map<K, Object>>cast(entry);
    }

    private <T> Iterable<T> view(Function<Map.Entry<K, Object>, T> show) {
        Set<Map.Entry<K, Object>> entries = map(handle.getToShrink()).entrySet();
        return () -> new LiveItems<>(entries, handle.lifetime, Map.Entry::getValue, show);
    }

    private Map.Entry<K, V> shown(Map.Entry<K, Object> stored) {
        if (handle.lifetime.isEndless()) {
            return Elements.cast(stored);
        }
        return new AbstractMap.SimpleEntry<K, V>(stored.getKey(), handle.lifetime.<V>read(stored.getValue())) {
            @Override
            public V setValue(V value) {
                stored.setValue(handle.lifetime.store(value));
                return super.setValue(value);
            }
        };
    }
}
