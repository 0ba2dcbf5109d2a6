package dev.mullion.connect.session;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** A map that forgets its least recently used entry when it is full. Any thread may use it. */
final class Recent<K, V> {
    private final LinkedHashMap<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;

    Recent(int capacity) {
        this.capacity = capacity;
    }

    synchronized @Nullable V get(K key) {
        return entries.get(key);
    }

    synchronized void put(K key, V value) {
        entries.put(key, value);
        if (entries.size() > capacity) {
            entries.pollFirstEntry();
        }
    }
}
