package dev.mullion.connector.kafka.read;

import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.connector.kafka.client.Subscription;
import dev.mullion.engine.operator.Splits;
import dev.mullion.engine.source.SourceOutput;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Finds a stream's partitions, and gives each slice of them the position and the splits that go with it. */
final class StreamFeed implements Pipeline.Feed {
    private static final Duration WITHOUT_PARTITIONS = Duration.ofMillis(100);

    private final Reading reading;
    private final Cluster cluster;
    private final Fetcher fetcher;
    private final SourceOutput output;
    private final GroupOffsets group;
    private final Map<String, Long> mark;
    private Splits splits = new Splits(Set.of(), Set.of(), "");
    private long discoveredAt = System.nanoTime();

    StreamFeed(Reading reading, Cluster cluster, Fetcher fetcher, SourceOutput output, GroupOffsets group) {
        this.reading = reading;
        this.cluster = cluster;
        this.fetcher = fetcher;
        this.output = output;
        this.group = group;
        mark = new HashMap<>(output.resume().mark());
        boolean isNew = mark.put(Marks.STARTED, 1L) == null;
        Subscription wanted = reading.subscription();
        Set<TopicPartition> partitions = Set.copyOf(isNew ? wanted.resolve(cluster) : wanted.existing(cluster));
        if (isNew) {
            note(Marks.NEXT, reading.start().resolve(cluster, partitions));
        }
        // The stop comes second, so that two that are both "latest" are in order. A job may gain or lose it at a
        // restart.
        if (reading.stop() == null) {
            mark.keySet().removeIf(key -> key.startsWith(Marks.STOP));
        } else if (isNew || Marks.offsets(mark, Marks.STOP).isEmpty()) {
            note(Marks.STOP, reading.stop().resolve(cluster, partitions));
        }
        for (TopicPartition known : Marks.offsets(mark, Marks.NEXT).keySet()) {
            if (!partitions.contains(known)) {
                reading.onLoss()
                        .report("The partition %s, which the checkpoint has, no longer exists.".formatted(known));
                mark.remove(Marks.NEXT + known);
            }
        }
        open(partitions);
        splits = new Splits(names(fetcher.open().stream()), Set.of(), "");
        emit(new Batch(0), splits, Map.copyOf(mark));
        // After a crash, "latest" would be somewhere else.
        output.requestCheckpoint();
    }

    @Override
    public boolean hasEnded() {
        return reading.stop() != null && fetcher.open().isEmpty();
    }

    @Override
    public List<Pipeline.Delivery> next() {
        discover();
        List<Pipeline.Delivery> deliveries = new ArrayList<>();
        Set<String> before = names(fetcher.open().stream());
        if (before.isEmpty()) {
            LockSupport.parkNanos(WITHOUT_PARTITIONS.toNanos());
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("the job has stopped");
            }
            return deliveries;
        }
        List<Fetcher.Slice> slices = fetcher.poll();
        Set<String> drained = names(fetcher.open().stream().filter(fetcher::isDrained));
        // A partition is not drained before the job has had what was fetched from it.
        Set<String> resting = new HashSet<>(drained);
        slices.forEach(slice -> resting.remove(slice.partition().toString()));
        for (Fetcher.Slice slice : slices) {
            mark.put(Marks.NEXT + slice.partition(), slice.next());
            deliveries.add(deliver(
                    slice.messages(),
                    new Splits(before, resting, slice.partition().toString())));
        }
        Set<String> after = names(fetcher.open().stream());
        if (!after.equals(splits.names()) || !drained.equals(splits.drained())) {
            deliveries.add(deliver(List.of(), new Splits(after, drained, "")));
        }
        return deliveries;
    }

    private Pipeline.Delivery deliver(List<ConsumerRecord<byte[], byte[]>> messages, Splits now) {
        splits = now;
        Map<String, Long> position = Map.copyOf(mark);
        return new Pipeline.Delivery(messages, rows -> {
            emit(rows, now, position);
            group.noteEmitted(position);
        });
    }

    private void emit(Batch rows, Splits now, Map<String, Long> position) {
        output.emit(rows, now, position);
        if (now.names().isEmpty() && reading.stop() == null && output.lane().count() > 1) {
            output.markIdle(); // A lane without partitions must not hold the watermark of the others back.
        }
    }

    private void discover() {
        long interval = TimeUnit.MILLISECONDS.toNanos(reading.discoveryMillis());
        if (reading.stop() == null && interval > 0 && System.nanoTime() - discoveredAt >= interval) {
            Set<TopicPartition> found = new HashSet<>(reading.subscription().existing(cluster));
            fetcher.keepOnly(found);
            found.removeAll(fetcher.open());
            // One that is known and not open was deleted, and this is another of the same name.
            found.forEach(partition -> mark.remove(Marks.NEXT + partition));
            open(found);
            discoveredAt = System.nanoTime();
        }
    }

    /** A partition that came after the start is read from its beginning, or by a stream that ends not at all. */
    private void open(Set<TopicPartition> partitions) {
        Set<TopicPartition> own = partitions.stream().filter(this::isOwn).collect(Collectors.toSet());
        Map<TopicPartition, Long> starts = Boundary.EARLIEST.fill(Marks.offsets(mark, Marks.NEXT), cluster, own);
        note(Marks.NEXT, starts);
        Map<TopicPartition, Fetcher.Range> ranges = new HashMap<>();
        starts.forEach((partition, start) -> ranges.put(
                partition,
                new Fetcher.Range(
                        start,
                        reading.stop() == null ? Fetcher.ENDLESS : mark.getOrDefault(Marks.STOP + partition, 0L))));
        fetcher.add(ranges);
    }

    private void note(String kind, Map<TopicPartition, Long> offsets) {
        offsets.forEach((partition, offset) -> {
            if (isOwn(partition)) {
                mark.putIfAbsent(kind + partition, offset);
            }
        });
    }

    private boolean isOwn(TopicPartition partition) {
        return Marks.isIn(output.lane(), partition);
    }

    private static Set<String> names(Stream<TopicPartition> partitions) {
        return partitions.map(TopicPartition::toString).collect(Collectors.toUnmodifiableSet());
    }
}
