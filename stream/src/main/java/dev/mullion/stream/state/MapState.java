package dev.mullion.stream.state;

import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map for each key. */
public interface MapState<K, V> extends State {
    @Nullable
    V get(K key) throws Exception;

    void put(K key, V value) throws Exception;

    void putAll(Map<K, V> map) throws Exception;

    void remove(K key) throws Exception;

    boolean contains(K key) throws Exception;

    boolean isEmpty() throws Exception;

    /** The entries in no particular order. It can remove them. */
    Iterator<Map.Entry<K, V>> iterator() throws Exception;

    Iterable<Map.Entry<K, V>> entries() throws Exception;

    Iterable<K> keys() throws Exception;

    Iterable<V> values() throws Exception;
}
