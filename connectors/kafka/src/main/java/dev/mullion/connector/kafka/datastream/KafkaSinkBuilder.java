package dev.mullion.connector.kafka.datastream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.write.Writing;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Collects the settings of a {@link KafkaSink}. It needs the brokers and a serializer. */
public final class KafkaSinkBuilder<T> {
    private final Map<String, String> properties = new HashMap<>();
    private @Nullable KafkaRecordSerializationSchema<T> schema;
    private DeliveryGuarantee guarantee = DeliveryGuarantee.EXACTLY_ONCE;
    private String idPrefix = Writing.USUAL_PREFIX;

    KafkaSinkBuilder() {}

    @CanIgnoreReturnValue
    public KafkaSinkBuilder<T> setBootstrapServers(String servers) {
        return setProperty(ClientSettings.SERVERS, servers);
    }

    @CanIgnoreReturnValue
    public KafkaSinkBuilder<T> setRecordSerializer(KafkaRecordSerializationSchema<T> serializer) {
        schema = serializer;
        return this;
    }

    /** Without this, a job with checkpoints writes exactly once. */
    @CanIgnoreReturnValue
    public KafkaSinkBuilder<T> setDeliveryGuarantee(DeliveryGuarantee wanted) {
        guarantee = wanted;
        return this;
    }

    /** It need not be unique: the job's own id follows it. */
    @CanIgnoreReturnValue
    public KafkaSinkBuilder<T> setTransactionalIdPrefix(String prefix) {
        idPrefix = prefix;
        return this;
    }

    @CanIgnoreReturnValue
    public KafkaSinkBuilder<T> setProperty(String name, String value) {
        properties.put(name, value);
        return this;
    }

    @CanIgnoreReturnValue
    public KafkaSinkBuilder<T> setKafkaProducerConfig(Properties more) {
        Builders.copy(more, properties);
        return this;
    }

    public KafkaSink<T> build() {
        return new KafkaSink<>(
                new Writing(Builders.client(properties), guarantee == DeliveryGuarantee.EXACTLY_ONCE, idPrefix),
                Builders.required(schema, "a serializer: call setRecordSerializer"));
    }
}
