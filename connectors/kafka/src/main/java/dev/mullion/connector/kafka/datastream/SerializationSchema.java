package dev.mullion.connector.kafka.datastream;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes a message's key or value of an element. One thread calls it. */
@FunctionalInterface
public interface SerializationSchema<T> extends Serializable {
    byte @Nullable [] serialize(T element);
}
