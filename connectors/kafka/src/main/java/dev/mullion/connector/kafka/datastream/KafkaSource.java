package dev.mullion.connector.kafka.datastream;

import dev.mullion.connector.kafka.read.Decoding;
import dev.mullion.connector.kafka.read.Reading;
import dev.mullion.connector.kafka.read.TopicSource;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.stream.runtime.BatchBuilder;
import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.source.ConnectorSource;
import java.io.IOException;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The messages of some topics as elements, which have the messages' timestamps. Give it to {@code env.fromSource}. */
public final class KafkaSource<T> implements ConnectorSource<T> {
    private final Reading reading;
    private final KafkaRecordDeserializationSchema<T> schema;

    KafkaSource(Reading reading, KafkaRecordDeserializationSchema<T> schema) {
        this.reading = reading;
        this.schema = schema;
    }

    public static <T> KafkaSourceBuilder<T> builder() {
        return new KafkaSourceBuilder<>();
    }

    @Override
    public String description() {
        return reading.description();
    }

    /** A program's schema need not be safe for several threads, so one decodes. */
    @Override
    public StreamSource stream() {
        return new TopicSource(reading, decoding(schema), 1);
    }

    private static <T> Decoding decoding(KafkaRecordDeserializationSchema<T> schema) {
        return () -> {
            BatchBuilder elements = new BatchBuilder();
            // A schema may fill the same object again.
            Copier copier = new Copier();
            return messages -> {
                for (ConsumerRecord<byte[], byte[]> message : messages) {
                    try {
                        schema.deserialize(message, element -> elements.add(copier.copy(element), message.timestamp()));
                    } catch (IOException | RuntimeException e) {
                        throw Decoding.malformed(message, "the deserializer threw " + e)
                                .causedBy(e);
                    }
                }
                return elements.build();
            };
        };
    }
}
