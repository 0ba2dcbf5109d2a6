package dev.mullion.connector.kafka.client;

import dev.mullion.columns.error.Condition;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The properties that a user gives to Kafka's clients. They may hold secrets, so nothing prints them. */
public final class ClientSettings implements Serializable {
    public static final String SERVERS = "bootstrap.servers";

    private static final long serialVersionUID = 1;

    /** Nobody could look at the metrics of these clients. The system sizes socket buffers better than Kafka's 64 kB. */
    private static final Map<String, String> USUAL =
            Map.of("metric.reporters", "", "enable.metrics.push", "false", "receive.buffer.bytes", "-1");

    private final Map<String, String> properties;

    public ClientSettings(Map<String, String> properties) {
        if (properties.containsKey(ProducerConfig.TRANSACTIONAL_ID_CONFIG)) {
            throw Condition.INVALID_OPTIONS
                    .error("The Kafka property transactional.id cannot be set, since each sink needs its own.")
                    .hint("Give the sink a prefix for its transactional id.");
        }
        this.properties = Map.copyOf(properties);
    }

    public @Nullable String get(String property) {
        return properties.get(property);
    }

    public String servers() {
        return properties.getOrDefault(SERVERS, "");
    }

    /** Whether messages of open and aborted transactions are left out, which unlike in Kafka is the default. */
    public boolean readsCommitted() {
        return !"read_uncommitted".equals(get(ConsumerConfig.ISOLATION_LEVEL_CONFIG));
    }

    /** A consumer that is told its partitions and offsets, and never moves to other offsets by itself. */
    public KafkaConsumer<byte[], byte[]> newConsumer(Map<String, String> fixed) {
        Map<String, Object> all = merged(
                Map.of(
                        ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
                        ConsumerConfig.MAX_POLL_RECORDS_CONFIG, "4096",
                        // A fetch that waits holds up the next one after a seek.
                        ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "100"),
                fixed);
        all.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        all.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
        all.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
        return create(() -> new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    /** The user's properties overrule {@code usual}, and {@code fixed} overrules them. */
    public KafkaProducer<byte[], byte[]> newProducer(Map<String, String> usual, Map<String, String> fixed) {
        return create(
                () -> new KafkaProducer<>(merged(usual, fixed), new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /**
     * It keeps to the brokers that it has heard of. One that may go back to the first addresses forgets each time that it
     * has a request for metadata waiting. While no broker answers it piles up hundreds, and logs a line at each turn of each.
     */
    Admin newAdmin() {
        return create(() ->
                Admin.create(merged(Map.of(), Map.of(AdminClientConfig.METADATA_RECOVERY_STRATEGY_CONFIG, "none"))));
    }

    /** The error for a failure of a client while it did {@code work}, such as "read the topic t". */
    public RuntimeException failure(String work, Throwable cause) {
        return KafkaErrors.of("Could not %s at %s".formatted(work, servers()), cause, properties);
    }

    private Map<String, Object> merged(Map<String, String> usual, Map<String, String> fixed) {
        Map<String, Object> all = new HashMap<>(USUAL);
        all.putAll(usual);
        all.putAll(properties);
        all.putAll(fixed);
        return all;
    }

    private <T> T create(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException e) {
            throw failure("set up a client for Kafka", e);
        }
    }
}
