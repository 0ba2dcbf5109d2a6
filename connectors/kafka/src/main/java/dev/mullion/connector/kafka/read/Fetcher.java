package dev.mullion.connector.kafka.read;

import static java.util.Objects.requireNonNull;

import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.connector.kafka.client.KafkaErrors;
import dev.mullion.connector.kafka.client.Outage;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The consumer loop: fetches a range of offsets from each of some partitions. One thread uses it at a time. */
final class Fetcher implements AutoCloseable {
    /** The end of a range that has none. */
    static final long ENDLESS = Long.MAX_VALUE;

    private static final Duration POLL = Duration.ofMillis(100);

    /** The offsets from {@code from} up to, but without, {@code until}. */
    record Range(long from, long until) implements Serializable {}

    /** Neighbouring messages, perhaps none, after which the partition is read on at {@code next}. */
    record Slice(TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> messages, long next) {}

    private final Reading reading;
    private final Supplier<Cluster> cluster;
    private final int batchSize;
    private final KafkaConsumer<byte[], byte[]> consumer;
    /** The ends of the ranges that are not yet read in full. */
    private final Map<TopicPartition, Long> ends = new HashMap<>();

    private long heardAt = System.nanoTime();

    /** The cluster is asked for only when something is amiss. */
    Fetcher(Reading reading, Supplier<Cluster> cluster, int batchSize) {
        this.reading = reading;
        this.cluster = cluster;
        this.batchSize = batchSize;
        consumer = reading.client().newConsumer(Map.of());
    }

    /** Reads these ranges too. */
    void add(Map<TopicPartition, Range> ranges) {
        Set<TopicPartition> all = new HashSet<>(consumer.assignment());
        if (all.addAll(ranges.keySet())) {
            consumer.assign(all);
        }
        ranges.forEach((partition, range) -> {
            consumer.seek(partition, range.from());
            ends.put(partition, range.until());
            consumer.resume(List.of(partition));
            if (range.from() >= range.until()) {
                finish(partition);
            }
        });
        heardAt = System.nanoTime();
    }

    /** The partitions whose ranges have not ended. */
    Set<TopicPartition> open() {
        return Collections.unmodifiableSet(ends.keySet());
    }

    /** Whether the partition had no more messages when the broker last said. */
    boolean isDrained(TopicPartition partition) {
        return consumer.currentLag(partition).orElse(1) <= 0;
    }

    /** What has come, after a short wait if nothing has. A slice has at most a batch of messages. */
    List<Slice> poll() {
        List<Slice> slices = new ArrayList<>();
        try {
            ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
            // An offset moves without messages past the marks of transactions, and past those that were aborted.
            polled.nextOffsets()
                    .forEach((partition, next) -> cut(partition, polled.records(partition), next.offset(), slices));
        } catch (LogTruncationException cut) {
            cut.offsetOutOfRangePartitions()
                    .forEach((partition, offset) ->
                            goBack(partition, offset, cut.divergentOffsets().get(partition), slices));
        } catch (OffsetOutOfRangeException lost) {
            lost.offsetOutOfRangePartitions().forEach((partition, offset) -> skipLoss(partition, offset, slices));
        } catch (KafkaException e) {
            throw reading.client().failure("read " + reading.subscription(), e);
        }
        if (slices.isEmpty()) {
            checkSilence();
        } else {
            heardAt = System.nanoTime();
        }
        return slices;
    }

    private void cut(
            TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> messages, long next, List<Slice> slices) {
        long end = endOf(partition);
        int count = messages.size();
        while (count > 0 && messages.get(count - 1).offset() >= end) {
            count--;
        }
        int from = 0;
        for (; count - from > batchSize; from += batchSize) {
            slices.add(new Slice(
                    partition,
                    messages.subList(from, from + batchSize),
                    messages.get(from + batchSize).offset()));
        }
        slices.add(new Slice(partition, messages.subList(from, count), Math.min(next, end)));
        if (next >= end) {
            finish(partition);
        }
    }

    private void finish(TopicPartition partition) {
        ends.remove(partition);
        consumer.pause(List.of(partition));
    }

    /** A new leader lacks some messages that were read. Those before them must not be read again. */
    private void goBack(TopicPartition partition, long offset, @Nullable OffsetAndMetadata fork, List<Slice> slices) {
        if (fork == null) {
            skipLoss(partition, offset, slices);
            return;
        }
        reading.onLoss()
                .report("Topic %s, partition %d: a new leader lacks the messages that were read from the offset %d on."
                        .formatted(partition.topic(), partition.partition(), fork.offset()));
        consumer.seek(partition, fork.offset());
        cut(partition, List.of(), endOf(partition) == ENDLESS ? fork.offset() : endOf(partition), slices);
    }

    private long endOf(TopicPartition partition) {
        return requireNonNull(ends.get(partition));
    }

    private void skipLoss(TopicPartition partition, long offset, List<Slice> slices) {
        long first = requireNonNull(cluster.get().earliest(Set.of(partition)).get(partition));
        String place = "Topic %s, partition %d: ".formatted(partition.topic(), partition.partition());
        reading.onLoss()
                .report(place
                        + (offset < first
                                ? "the offsets %d to %d were deleted before they were read, perhaps by retention."
                                        .formatted(offset, first - 1)
                                : "the offset %d lies past the end, so it is wrong, or the topic was cut short or made anew."
                                        .formatted(offset)));
        consumer.seek(partition, first);
        // What a range that lies past the end was to hold will never come.
        long end = endOf(partition);
        cut(partition, List.of(), offset < first || end == ENDLESS ? first : end, slices);
    }

    /** The consumer retries in silence, whether its broker is down or its topic is gone. The cluster tells which. */
    private void checkSilence() {
        if (System.nanoTime() - heardAt < Outage.PATIENCE.toNanos()) {
            return;
        }
        Cluster asked = cluster.get();
        keepOnly(Set.copyOf(asked.partitionsOf(topicsOf(open()))));
        keepOnly(asked.latestOfRemaining(open()).keySet());
        heardAt = System.nanoTime();
    }

    /** Reports the loss of the other partitions, and ends their ranges. */
    void keepOnly(Set<TopicPartition> existing) {
        Set<TopicPartition> gone = new HashSet<>(open());
        gone.removeAll(existing);
        for (String topic : topicsOf(gone)) {
            reading.onLoss().report("The topic %s was deleted while it was being read.".formatted(topic));
        }
        gone.forEach(this::finish);
    }

    private static List<String> topicsOf(Set<TopicPartition> partitions) {
        return partitions.stream()
                .map(TopicPartition::topic)
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        KafkaErrors.closing(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
    }
}
