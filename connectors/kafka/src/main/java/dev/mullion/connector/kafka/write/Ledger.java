package dev.mullion.connector.kafka.write;

import dev.mullion.connector.kafka.client.Cluster;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Knows which transaction of a sink was committed last, which Kafka does not tell. Each transaction has a token,
 * and writes it beside an offset of a consumer group that has the sink's transactional id as its name. That offset is
 * committed or aborted together with the messages.
 */
final class Ledger {
    private final Cluster cluster;
    private final String id;
    private final ConsumerGroupMetadata group;

    Ledger(Cluster cluster, String id) {
        this.cluster = cluster;
        this.id = id;
        // Only a consumer may make one. This one connects to nothing.
        try (KafkaConsumer<byte[], byte[]> member =
                cluster.client().newConsumer(Map.of(ConsumerConfig.GROUP_ID_CONFIG, id))) {
            group = member.groupMetadata();
        }
    }

    static String newToken() {
        return UUID.randomUUID().toString();
    }

    /** Commits the open transaction. The token is filed under a topic that the sink writes. */
    void commit(Sender sender, String topic, String token) {
        sender.requirePartition(topic, 0);
        sender.call(producer -> {
            producer.sendOffsetsToTransaction(
                    Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(0, token)), group);
            producer.commitTransaction();
        });
    }

    /** The last token under each topic. */
    Stream<String> tokens() {
        return cluster.committed(id).values().stream().map(OffsetAndMetadata::metadata);
    }

    /** Empty if Kafka has forgotten it, as it does after {@code offsets.retention.minutes} or with the topic. */
    Optional<String> lastToken(String topic) {
        return Optional.ofNullable(cluster.committed(id).get(new TopicPartition(topic, 0)))
                .map(OffsetAndMetadata::metadata);
    }
}
