package dev.mullion.connector.kafka.client;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;

/** Which partitions are meant. Its text names them in plans and errors. */
public sealed interface Subscription extends Serializable {
    /** Those that exist now, in a fixed order. */
    List<TopicPartition> existing(Cluster cluster);

    /** The same for a job's first start, at which all that are named must exist. */
    List<TopicPartition> resolve(Cluster cluster);

    boolean includes(String topic);

    /** The topic, if exactly one is named. */
    default Optional<String> onlyTopic() {
        return this instanceof Topics(List<String> names) && names.size() == 1
                ? Optional.of(names.getFirst())
                : Optional.empty();
    }

    static boolean isTopicName(String name) {
        return name.matches("[\\w.-]{1,249}");
    }

    /** All the partitions of some topics, which must exist. */
    record Topics(List<String> names) implements Subscription {
        public Topics {
            names = names.stream().distinct().sorted().toList();
        }

        @Override
        public List<TopicPartition> existing(Cluster cluster) {
            return cluster.partitionsOf(names);
        }

        @Override
        public List<TopicPartition> resolve(Cluster cluster) {
            List<TopicPartition> all = existing(cluster);
            for (String topic : names) {
                if (!all.contains(new TopicPartition(topic, 0))) {
                    throw cluster.noTopic(topic);
                }
            }
            return all;
        }

        @Override
        public boolean includes(String topic) {
            return names.contains(topic);
        }

        @Override
        public String toString() {
            return String.join(", ", names);
        }
    }

    /** All the partitions of the topics whose whole names match. */
    record Matching(Pattern pattern) implements Subscription {
        @Override
        public List<TopicPartition> existing(Cluster cluster) {
            return cluster.partitionsOf(
                    cluster.topics().stream().filter(this::includes).sorted().toList());
        }

        @Override
        public List<TopicPartition> resolve(Cluster cluster) {
            return existing(cluster);
        }

        @Override
        public boolean includes(String topic) {
            return pattern.matcher(topic).matches();
        }

        @Override
        public String toString() {
            return "topics matching " + pattern;
        }
    }

    /** Exactly these, which must exist. */
    record Assigned(List<TopicPartition> partitions) implements Subscription {
        public Assigned {
            partitions = partitions.stream()
                    .distinct()
                    .sorted(Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition))
                    .toList();
        }

        @Override
        public List<TopicPartition> existing(Cluster cluster) {
            return topics().existing(cluster).stream()
                    .filter(partitions::contains)
                    .toList();
        }

        private Topics topics() {
            return new Topics(partitions.stream().map(TopicPartition::topic).toList());
        }

        @Override
        public List<TopicPartition> resolve(Cluster cluster) {
            List<TopicPartition> known = topics().resolve(cluster);
            for (TopicPartition partition : partitions) {
                if (!known.contains(partition)) {
                    throw KafkaErrors.NO_TOPIC.error(
                            "The topic %s has no partition %d.", partition.topic(), partition.partition());
                }
            }
            return partitions;
        }

        @Override
        public boolean includes(String topic) {
            return partitions.stream().anyMatch(partition -> partition.topic().equals(topic));
        }

        @Override
        public String toString() {
            return "partitions " + partitions;
        }
    }
}
