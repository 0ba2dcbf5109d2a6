package dev.mullion.connector.kafka.datastream;

import java.io.Serializable;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Makes a whole message of an element. One thread calls it. */
@FunctionalInterface
public interface KafkaRecordSerializationSchema<T> extends Serializable {
    /** Describes the sink's one instance. */
    final class KafkaSinkContext {
        static final KafkaSinkContext ONLY = new KafkaSinkContext();

        private KafkaSinkContext() {}

        public int getParallelInstanceId() {
            return 0;
        }

        public int getNumberOfParallelInstances() {
            return 1;
        }
    }

    /**
     * Gives null to leave the element out.
     *
     * @param timestamp the element's, if it has one
     */
    @Nullable
    ProducerRecord<byte[], byte[]> serialize(T element, KafkaSinkContext context, @Nullable Long timestamp);

    static <T> KafkaRecordSerializationSchemaBuilder<T> builder() {
        return new KafkaRecordSerializationSchemaBuilder<>();
    }
}
