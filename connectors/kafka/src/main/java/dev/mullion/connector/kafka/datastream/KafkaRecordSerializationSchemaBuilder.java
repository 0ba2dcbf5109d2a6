package dev.mullion.connector.kafka.datastream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Puts a message together from its parts. Each setter can narrow the type of the elements. */
public final class KafkaRecordSerializationSchemaBuilder<T> {
    /** Names the topic of each element. */
    @FunctionalInterface
    public interface TopicSelector<T> extends Function<T, String>, Serializable {}

    /** Gives the headers of each element. */
    @FunctionalInterface
    public interface HeaderProvider<T> extends Serializable {
        Headers getHeaders(T element);
    }

    private @Nullable TopicSelector<? super T> topic;
    private @Nullable SerializationSchema<? super T> key;
    private @Nullable SerializationSchema<? super T> value;
    private @Nullable HeaderProvider<? super T> headers;

    KafkaRecordSerializationSchemaBuilder() {}

    @CanIgnoreReturnValue
    public KafkaRecordSerializationSchemaBuilder<T> setTopic(String name) {
        topic = element -> name;
        return this;
    }

    @CanIgnoreReturnValue
    public <U extends T> KafkaRecordSerializationSchemaBuilder<U> setTopicSelector(TopicSelector<? super U> selector) {
        KafkaRecordSerializationSchemaBuilder<U> narrowed = narrowed();
        narrowed.topic = selector;
        return narrowed;
    }

    @CanIgnoreReturnValue
    public <U extends T> KafkaRecordSerializationSchemaBuilder<U> setKeySerializationSchema(
            SerializationSchema<? super U> schema) {
        KafkaRecordSerializationSchemaBuilder<U> narrowed = narrowed();
        narrowed.key = schema;
        return narrowed;
    }

    @CanIgnoreReturnValue
    public <U extends T> KafkaRecordSerializationSchemaBuilder<U> setValueSerializationSchema(
            SerializationSchema<U> schema) {
        KafkaRecordSerializationSchemaBuilder<U> narrowed = narrowed();
        narrowed.value = schema;
        return narrowed;
    }

    @CanIgnoreReturnValue
    public <U extends T> KafkaRecordSerializationSchemaBuilder<U> setHeaderProvider(
            HeaderProvider<? super U> provider) {
        KafkaRecordSerializationSchemaBuilder<U> narrowed = narrowed();
        narrowed.headers = provider;
        return narrowed;
    }

    /** A message has its element's timestamp, or the present time if that is missing or before 1970. */
    @SuppressWarnings("NullAway") // Kafka's types do not say that a key or a value may be null.
    public KafkaRecordSerializationSchema<T> build() {
        TopicSelector<? super T> topics = Builders.required(topic, "a topic: call setTopic");
        SerializationSchema<? super T> values = Builders.required(value, "values: call setValueSerializationSchema");
        SerializationSchema<? super T> keys = key;
        HeaderProvider<? super T> provider = headers;
        return (element, context, timestamp) -> new ProducerRecord<>(
                topics.apply(element),
                null,
                timestamp == null || timestamp < 0 ? null : timestamp,
                keys == null ? null : keys.serialize(element),
                values.serialize(element),
                provider == null ? null : provider.getHeaders(element));
    }

    @SuppressWarnings("unchecked") // What takes any T takes a U.
    private <U extends T> KafkaRecordSerializationSchemaBuilder<U> narrowed() {
        return (KafkaRecordSerializationSchemaBuilder<U>) this;
    }
}
