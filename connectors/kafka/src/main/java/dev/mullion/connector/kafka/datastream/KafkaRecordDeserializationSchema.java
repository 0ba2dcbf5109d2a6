package dev.mullion.connector.kafka.datastream;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.type.TypeInformation;
import java.io.IOException;
import java.io.Serializable;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Makes any number of elements of a whole message. One thread calls it. */
@FunctionalInterface
public interface KafkaRecordDeserializationSchema<T> extends Serializable {
    /** An exception stops the job with the message's topic, partition and offset. */
    void deserialize(ConsumerRecord<byte[], byte[]> message, Collector<T> out) throws IOException;

    /** Is never asked. It lets a class that was written for Flink compile. */
    default @Nullable TypeInformation<T> getProducedType() {
        return null;
    }

    static <T> KafkaRecordDeserializationSchema<T> valueOnly(DeserializationSchema<T> values) {
        return (message, out) -> {
            T element = values.deserialize(message.value());
            if (element != null) {
                out.collect(element);
            }
        };
    }
}
