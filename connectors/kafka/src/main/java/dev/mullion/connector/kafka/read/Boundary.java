package dev.mullion.connector.kafka.read;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.connector.kafka.client.Cluster;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;

/** Where reading starts or stops in each partition. A message at a stopping offset is not read. */
public interface Boundary extends Serializable {
    Boundary EARLIEST = Cluster::earliest;
    Boundary LATEST = Cluster::latest;

    /** What Kafka's tools, Spark and Flink write for the two ends of a partition. */
    long EARLIEST_OFFSET = -2;

    long LATEST_OFFSET = -1;

    /** An offset for each of the partitions, as they are now. */
    Map<TopicPartition, Long> resolve(Cluster cluster, Set<TopicPartition> partitions);

    /** What the client's group has committed. Without a group, that is nothing. */
    static Boundary committed(Boundary otherwise) {
        return (cluster, partitions) -> {
            String group = cluster.client().get(ConsumerConfig.GROUP_ID_CONFIG);
            return otherwise.fill(group == null ? Map.of() : cluster.nextOf(group, partitions), cluster, partitions);
        };
    }

    /** What Kafka's {@code auto.offset.reset} means by earliest, latest and none. */
    static Boundary reset(String strategy) {
        return switch (strategy.toLowerCase(Locale.ROOT)) {
            case "earliest" -> EARLIEST;
            case "latest" -> LATEST;
            case "none" -> refusing("The consumer group has no offset for");
            default ->
                throw Condition.INVALID_OPTIONS.error(
                        "auto.offset.reset must be earliest, latest or none, not '%s'.", strategy);
        };
    }

    /** The first message at or after a time. */
    static Boundary atTime(long millis, Boundary ifNoneSince) {
        return (cluster, partitions) -> atTimes(
                        partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> millis)),
                        ifNoneSince)
                .resolve(cluster, partitions);
    }

    static Boundary atTimes(Map<TopicPartition, Long> millis, Boundary ifNoneSince) {
        return (cluster, partitions) -> {
            requireRead(millis.keySet(), partitions);
            refusing("No time is given for").fill(millis, cluster, partitions);
            return ifNoneSince.fill(cluster.firstAt(millis), cluster, partitions);
        };
    }

    static Boundary at(Map<TopicPartition, Long> given, Boundary otherwise) {
        given.forEach((partition, offset) -> {
            if (offset < EARLIEST_OFFSET) {
                throw Condition.INVALID_OPTIONS.error("%d is no offset, but is given for %s.", offset, partition);
            }
        });
        return (cluster, partitions) -> {
            requireRead(given.keySet(), partitions);
            Map<TopicPartition, Long> offsets = new HashMap<>(given);
            offsets.putAll(cluster.earliest(having(given, EARLIEST_OFFSET)));
            offsets.putAll(cluster.latest(having(given, LATEST_OFFSET)));
            return otherwise.fill(offsets, cluster, partitions);
        };
    }

    /** An error that goes on from {@code complaint} with the partitions. */
    static Boundary refusing(String complaint) {
        return (cluster, partitions) -> {
            throw Condition.INVALID_OPTIONS.error("%s %s.", complaint, names(partitions));
        };
    }

    /** The offsets that are known, and this boundary's for the other partitions. */
    @CanIgnoreReturnValue
    default Map<TopicPartition, Long> fill(
            Map<TopicPartition, Long> known, Cluster cluster, Set<TopicPartition> partitions) {
        Map<TopicPartition, Long> offsets = new HashMap<>(known);
        offsets.keySet().retainAll(partitions);
        Set<TopicPartition> others = new HashSet<>(partitions);
        others.removeAll(offsets.keySet());
        if (!others.isEmpty()) {
            offsets.putAll(resolve(cluster, others));
        }
        return offsets;
    }

    private static Set<TopicPartition> having(Map<TopicPartition, Long> offsets, long offset) {
        return offsets.entrySet().stream()
                .filter(entry -> entry.getValue() == offset)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private static void requireRead(Set<TopicPartition> named, Set<TopicPartition> partitions) {
        Set<TopicPartition> others = new HashSet<>(named);
        others.removeAll(partitions);
        if (!others.isEmpty()) {
            throw Condition.INVALID_OPTIONS.error(
                    "A position is given for %s, which is not among the partitions that are read.", names(others));
        }
    }

    private static String names(Set<TopicPartition> partitions) {
        return partitions.stream().map(TopicPartition::toString).sorted().collect(Collectors.joining(", "));
    }
}
