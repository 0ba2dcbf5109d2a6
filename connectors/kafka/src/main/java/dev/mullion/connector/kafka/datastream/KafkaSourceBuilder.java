package dev.mullion.connector.kafka.datastream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.client.Subscription;
import dev.mullion.connector.kafka.read.Boundary;
import dev.mullion.connector.kafka.read.Reading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Collects the settings of a {@link KafkaSource}. It needs the brokers, the topics and a deserializer. */
public final class KafkaSourceBuilder<T> {
    private static final String DISCOVERY = "partition.discovery.interval.ms";
    private static final String FAIL_ON_LOSS = "fail.on.data.loss";

    private final Map<String, String> properties = new HashMap<>();
    private @Nullable Subscription subscription;
    private @Nullable KafkaRecordDeserializationSchema<T> schema;
    private Boundary start = Boundary.EARLIEST;
    private @Nullable Boundary stop;

    KafkaSourceBuilder() {}

    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setBootstrapServers(String servers) {
        return setProperty(ClientSettings.SERVERS, servers);
    }

    /** The group gets the offsets of each checkpoint. */
    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setGroupId(String group) {
        return setProperty(ConsumerConfig.GROUP_ID_CONFIG, group);
    }

    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setClientIdPrefix(String prefix) {
        return setProperty(ConsumerConfig.CLIENT_ID_CONFIG, prefix);
    }

    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setTopics(String... topics) {
        return setTopics(List.of(topics));
    }

    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setTopics(List<String> topics) {
        return subscribe(new Subscription.Topics(topics));
    }

    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setTopicPattern(Pattern pattern) {
        return subscribe(new Subscription.Matching(pattern));
    }

    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setPartitions(Set<TopicPartition> partitions) {
        return subscribe(new Subscription.Assigned(List.copyOf(partitions)));
    }

    /** Without this, it starts at the earliest offsets. */
    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setStartingOffsets(OffsetsInitializer offsets) {
        start = offsets.boundary;
        return this;
    }

    /** The stream ends before these offsets. */
    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setBounded(OffsetsInitializer offsets) {
        stop = offsets.boundary;
        return this;
    }

    /** The same as {@link #setBounded}. */
    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setUnbounded(OffsetsInitializer offsets) {
        return setBounded(offsets);
    }

    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setDeserializer(KafkaRecordDeserializationSchema<T> deserializer) {
        schema = deserializer;
        return this;
    }

    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setValueOnlyDeserializer(DeserializationSchema<T> deserializer) {
        return setDeserializer(KafkaRecordDeserializationSchema.valueOnly(deserializer));
    }

    /** A property of Kafka's consumer, {@value #DISCOVERY} or {@value #FAIL_ON_LOSS}. */
    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setProperty(String name, String value) {
        properties.put(name, value);
        return this;
    }

    @CanIgnoreReturnValue
    public KafkaSourceBuilder<T> setProperties(Properties more) {
        Builders.copy(more, properties);
        return this;
    }

    public KafkaSource<T> build() {
        Reading reading = new Reading(
                Builders.client(properties),
                Builders.required(subscription, "topics: call setTopics"),
                start,
                stop,
                properties.containsKey(DISCOVERY)
                        ? Long.parseLong(properties.get(DISCOVERY))
                        : Reading.USUAL_DISCOVERY_MILLIS,
                new Reading.OnLoss(
                        !"false".equalsIgnoreCase(properties.get(FAIL_ON_LOSS)), "the property " + FAIL_ON_LOSS));
        return new KafkaSource<>(reading, Builders.required(schema, "a deserializer: call setValueOnlyDeserializer"));
    }

    @CanIgnoreReturnValue
    private KafkaSourceBuilder<T> subscribe(Subscription wanted) {
        if (subscription != null) {
            throw new IllegalStateException("The source already reads " + subscription + ".");
        }
        subscription = wanted;
        return this;
    }
}
