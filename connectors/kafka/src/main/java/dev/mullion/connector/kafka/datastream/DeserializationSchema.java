package dev.mullion.connector.kafka.datastream;

import dev.mullion.stream.type.TypeInformation;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes an element of a message's value. One thread calls it. */
@FunctionalInterface
public interface DeserializationSchema<T> extends Serializable {
    /** Gives null to leave the message out. The value of a tombstone is null. */
    @Nullable
    T deserialize(byte @Nullable [] message) throws IOException;

    /** Is never asked. It lets a class that was written for Flink compile. */
    default @Nullable TypeInformation<T> getProducedType() {
        return null;
    }

    /** Is never asked, as by Flink's KafkaSource. */
    default boolean isEndOfStream(T element) {
        return false;
    }
}
