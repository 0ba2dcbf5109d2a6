package dev.mullion.stream.state;

import dev.mullion.stream.type.TypeInformation;
import java.util.Map;

/** Names a {@link MapState}. */
public final class MapStateDescriptor<K, V> extends StateDescriptor<MapState<K, V>, Map<K, V>> {
    public MapStateDescriptor(String name) {
        super(name);
    }

    public MapStateDescriptor(String name, Class<K> keyType, Class<V> valueType) {
        this(name);
    }

    public MapStateDescriptor(String name, TypeInformation<K> keyType, TypeInformation<V> valueType) {
        this(name);
    }
}
