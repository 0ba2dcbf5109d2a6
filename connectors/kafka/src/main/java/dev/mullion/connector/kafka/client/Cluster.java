package dev.mullion.connector.kafka.client;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.MullionException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Asks a cluster about its topics and offsets. Any thread may use it. */
public final class Cluster implements AutoCloseable {
    private final ClientSettings client;
    private final boolean waitsForEver;
    private final Outage outage;
    private volatile Admin admin;
    private boolean isClosed;

    /** Unless it waits for ever, a question fails after the client's {@code default.api.timeout.ms}. */
    public Cluster(ClientSettings client, boolean waitsForEver) {
        this.client = client;
        this.waitsForEver = waitsForEver;
        admin = client.newAdmin();
        outage = new Outage(client.servers());
    }

    public ClientSettings client() {
        return client;
    }

    public Set<String> topics() {
        return ask("list the topics", () -> admin.listTopics().names());
    }

    /** The partitions of those of the topics that exist, in their order. */
    public List<TopicPartition> partitionsOf(List<String> topics) {
        Map<String, Integer> widths = ask(
                topics.size() == 1 ? "look up the topic " + topics.getFirst() : "look up the topics",
                () -> ofExistingTopics(
                        topics,
                        admin.describeTopics(topics).topicNameValues()::get,
                        found -> found.partitions().size()));
        return topics.stream()
                .flatMap(topic -> IntStream.range(0, widths.getOrDefault(topic, 0))
                        .mapToObj(partition -> new TopicPartition(topic, partition)))
                .toList();
    }

    /** In bytes. It is unbounded if the cluster does not say, as for a user who may only write. */
    public long largestBatchOf(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return ask(
                "look up the topic " + topic,
                () -> orElse(
                        admin.describeConfigs(List.of(resource))
                                .all()
                                .thenApply(configs -> Optional.ofNullable(configs.get(resource))
                                        .map(config -> config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG))
                                        .map(entry -> entry.value())
                                        .map(Long::valueOf)
                                        .orElse(Long.MAX_VALUE)),
                        ApiException.class,
                        Long.MAX_VALUE));
    }

    public MullionException noTopic(String topic) {
        return KafkaErrors.NO_TOPIC.error("Kafka at %s has no topic %s.", client.servers(), topic);
    }

    public Map<TopicPartition, Long> earliest(Set<TopicPartition> partitions) {
        return complete(offsets(partitions, partition -> OffsetSpec.earliest()), partitions);
    }

    /** The offsets after the last messages that a consumer can see now. */
    public Map<TopicPartition, Long> latest(Set<TopicPartition> partitions) {
        return complete(latestOfRemaining(partitions), partitions);
    }

    /** As {@link #latest}, without the partitions whose topics have been deleted. */
    public Map<TopicPartition, Long> latestOfRemaining(Set<TopicPartition> partitions) {
        return offsets(partitions, partition -> OffsetSpec.latest());
    }

    /** The offset of the first message at or after each time. A partition without one is left out. */
    public Map<TopicPartition, Long> firstAt(Map<TopicPartition, Long> millis) {
        return offsets(millis.keySet(), partition -> OffsetSpec.forTimestamp(requireNonNull(millis.get(partition))));
    }

    /** Where a group goes on, once no transaction that would change that is open. Only a consumer waits for those. */
    public Map<TopicPartition, Long> nextOf(String group, Set<TopicPartition> partitions) {
        KafkaConsumer<byte[], byte[]> member = client.newConsumer(Map.of(ConsumerConfig.GROUP_ID_CONFIG, group));
        try {
            Map<TopicPartition, Long> offsets = new HashMap<>();
            ask(
                            "read the offsets of the group " + group,
                            () -> CompletableFuture.supplyAsync(() -> member.committed(partitions), Runnable::run))
                    .forEach((partition, at) -> {
                        if (at != null) {
                            offsets.put(partition, at.offset());
                        }
                    });
            return offsets;
        } finally {
            KafkaErrors.closing(() -> member.close(CloseOptions.timeout(Duration.ZERO)));
        }
    }

    /** All that a group has committed, for one that no open transaction changes. */
    public Map<TopicPartition, OffsetAndMetadata> committed(String group) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>(ask(
                "read the offsets of the group " + group,
                () -> orElse(
                        admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(),
                        GroupIdNotFoundException.class,
                        Map.of())));
        offsets.values().removeIf(Objects::isNull);
        return offsets;
    }

    /** Starts to set the offsets of a group that has no members. */
    public CompletableFuture<Void> commit(String group, Map<TopicPartition, Long> offsets) {
        Map<TopicPartition, OffsetAndMetadata> given = new HashMap<>();
        offsets.forEach((partition, offset) -> given.put(partition, new OffsetAndMetadata(offset)));
        return admin.alterConsumerGroupOffsets(group, given)
                .all()
                .toCompletionStage()
                .toCompletableFuture();
    }

    private Map<TopicPartition, Long> offsets(
            Set<TopicPartition> partitions, Function<TopicPartition, OffsetSpec> spec) {
        Map<TopicPartition, OffsetSpec> wanted =
                partitions.stream().collect(Collectors.toMap(partition -> partition, spec));
        ListOffsetsOptions options = new ListOffsetsOptions(
                client.readsCommitted() ? IsolationLevel.READ_COMMITTED : IsolationLevel.READ_UNCOMMITTED);
        Map<TopicPartition, Long> offsets = ask(
                "look up offsets",
                () -> ofExistingTopics(
                        partitions,
                        admin.listOffsets(wanted, options)::partitionResult,
                        ListOffsetsResult.ListOffsetsResultInfo::offset));
        offsets.values().removeIf(offset -> offset < 0);
        return offsets;
    }

    private Map<TopicPartition, Long> complete(Map<TopicPartition, Long> offsets, Set<TopicPartition> partitions) {
        for (TopicPartition partition : partitions) {
            if (!offsets.containsKey(partition)) {
                throw noTopic(partition.topic());
            }
        }
        return offsets;
    }

    /** Gathers a part of the answer for each key, and leaves out those whose topic does not exist. */
    private static <K, A, V> Future<Map<K, V>> ofExistingTopics(
            Collection<K> keys, Function<K, @Nullable KafkaFuture<A>> answers, Function<A, V> part) {
        Map<K, V> found = new ConcurrentHashMap<>();
        return CompletableFuture.allOf(keys.stream()
                        .map(key -> orElse(
                                requireNonNull(answers.apply(key))
                                        .thenApply(answer -> found.put(key, part.apply(answer)) == null),
                                UnknownTopicOrPartitionException.class,
                                false))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> found);
    }

    private static <T> CompletableFuture<T> orElse(
            KafkaFuture<T> answer, Class<? extends Exception> absence, T otherwise) {
        return answer.toCompletionStage()
                .toCompletableFuture()
                .exceptionallyCompose(
                        failure -> KafkaErrors.chain(failure).stream().anyMatch(absence::isInstance)
                                ? CompletableFuture.completedFuture(otherwise)
                                : CompletableFuture.failedFuture(failure));
    }

    private <T> T ask(String work, Supplier<Future<T>> question) {
        Admin asked = admin;
        Future<T> answer = question.get();
        while (true) {
            try {
                T result = answer.get(Outage.PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
                outage.isOver();
                return result;
            } catch (java.util.concurrent.TimeoutException waiting) {
                outage.goesOn();
            } catch (InterruptedException e) {
                throw client.failure(work, e);
            } catch (ExecutionException e) {
                // The client retries by itself until its time is up, so this loop does not spin.
                if (waitsForEver && e.getCause() instanceof TimeoutException) {
                    replace(asked);
                } else if (asked.equals(admin)) {
                    throw client.failure(work, e);
                }
                asked = admin;
                answer = question.get();
            }
        }
    }

    /** A new client starts from {@code bootstrap.servers}, and so finds brokers that have come back at other addresses. */
    private synchronized void replace(Admin silent) {
        if (isClosed || !silent.equals(admin)) {
            return;
        }
        try {
            admin = client.newAdmin();
        } catch (MullionException unresolved) {
            return; // The name of a broker that is down may have no address.
        }
        end(silent);
    }

    private static void end(Admin admin) {
        KafkaErrors.closing(() -> admin.close(Duration.ZERO));
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        end(admin);
    }
}
