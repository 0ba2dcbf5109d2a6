package dev.mullion.connector.kafka.datastream;

import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.connector.kafka.write.Encoding;
import dev.mullion.connector.kafka.write.TopicTarget;
import dev.mullion.connector.kafka.write.Writing;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.source.ConnectorSink;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Writes elements as messages, in their order. Give it to {@code sinkTo}. */
public final class KafkaSink<T> implements ConnectorSink<T> {
    private final TopicTarget target;

    KafkaSink(Writing writing, KafkaRecordSerializationSchema<T> schema) {
        target = new TopicTarget("kafka", writing, encoding(schema), List.of());
    }

    public static <T> KafkaSinkBuilder<T> builder() {
        return new KafkaSinkBuilder<>();
    }

    @Override
    public String description() {
        return target.description();
    }

    @Override
    public List<Stage> stages(Input input) {
        return target.stages(input);
    }

    private static <T> Encoding encoding(KafkaRecordSerializationSchema<T> schema) {
        return () -> batch -> {
            Object[] elements = Elements.objects(batch, Elements.VALUES);
            long[] timestamps = Elements.longs(batch, Elements.TIMESTAMPS);
            List<ProducerRecord<byte[], byte[]>> messages = new ArrayList<>();
            for (int row = 0; row < batch.size(); row++) {
                try {
                    ProducerRecord<byte[], byte[]> message = schema.serialize(
                            Elements.cast(elements[row]),
                            KafkaRecordSerializationSchema.KafkaSinkContext.ONLY,
                            Elements.boxed(timestamps[row]));
                    if (message != null) {
                        messages.add(message);
                    }
                } catch (RuntimeException e) {
                    throw StepContext.failure("Kafka Sink", e);
                }
            }
            return Messages.toBatch(messages);
        };
    }
}
