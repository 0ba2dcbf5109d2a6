package dev.mullion.connector.kafka.read;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.source.MarkSections;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.TriggerSource;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Cuts partitions into the inputs of triggers. Each trigger looks for new partitions, and one consumer serves them all. */
public final class TriggerReader implements TriggerSource {
    /** How many offsets a trigger takes, and how long it waits for {@code least}. */
    public record Limits(long least, long most, Duration longestWait) {}

    private final Reading reading;
    private final Decoding decoding;
    private final Limits limits;
    private final int threads;
    private final Clock clock;
    private final Cluster cluster;
    private final Fetcher fetcher;

    /** Where the next trigger starts. Null until the start has been looked up. */
    private @Nullable Map<TopicPartition, Long> next;

    /** Where the last input began, in the partitions that it read. */
    private Map<TopicPartition, Long> lastStarts = new HashMap<>();

    private @Nullable Map<TopicPartition, Long> finalEnds;
    private long lastTrigger;

    public TriggerReader(Reading reading, Decoding decoding, Limits limits, Settings settings, Clock clock) {
        this.reading = reading;
        this.decoding = decoding;
        this.limits = limits;
        this.clock = clock;
        threads = settings.threads();
        Cluster asked = new Cluster(reading.client(), true);
        cluster = asked;
        try {
            fetcher = new Fetcher(reading, () -> asked, settings.batchSize());
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
        lastTrigger = clock.millis();
    }

    @Override
    public Optional<Input> next(boolean limited) {
        Map<TopicPartition, Long> starts = starts();
        lastStarts.clear();
        Map<TopicPartition, Long> ends = finalEnds == null ? available() : finalEnds;
        Map<TopicPartition, Fetcher.Range> ranges = waiting(starts, ends);
        long total = ranges.values().stream()
                .mapToLong(range -> range.until() - range.from())
                .sum();
        boolean waitsForMore = limited
                && finalEnds == null
                && total < limits.least()
                && clock.millis() - lastTrigger < limits.longestWait().toMillis();
        if (total == 0 || waitsForMore) {
            return Optional.empty();
        }
        if (limited && total > limits.most()) {
            // As in Spark, each partition gets its share of the limit, and none is starved.
            double share = (double) limits.most() / total;
            ranges.replaceAll((partition, range) -> new Fetcher.Range(
                    range.from(), range.from() + Math.max(1, (long) (share * (range.until() - range.from())))));
        }
        ranges.forEach((partition, range) -> {
            lastStarts.put(partition, range.from());
            starts.put(partition, range.until());
        });
        lastTrigger = clock.millis();
        return again();
    }

    @Override
    public Optional<Input> again() {
        Map<TopicPartition, Fetcher.Range> ranges = new HashMap<>();
        lastStarts.forEach((partition, from) ->
                ranges.put(partition, new Fetcher.Range(from, requireNonNull(starts().get(partition)))));
        return ranges.isEmpty()
                ? Optional.empty()
                : Optional.of(new Input(output -> read(ranges, output), shown(starts())));
    }

    /** What there is to read. It brings {@code starts} up to date with the partitions that have come and gone. */
    private Map<TopicPartition, Fetcher.Range> waiting(
            Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends) {
        for (Map.Entry<TopicPartition, Long> start : Map.copyOf(starts).entrySet()) {
            Long end = ends.get(start.getKey());
            if (end == null || end < start.getValue()) {
                reading.onLoss()
                        .report("The partition %s was read up to the offset %d, but %s."
                                .formatted(
                                        start.getKey(),
                                        start.getValue(),
                                        end == null ? "no longer exists" : "now ends at " + end));
                starts.remove(start.getKey());
            }
        }
        starts.putAll(Boundary.EARLIEST.fill(starts, cluster, ends.keySet()));
        Map<TopicPartition, Fetcher.Range> ranges = new HashMap<>();
        ends.forEach((partition, end) -> {
            long start = requireNonNull(starts.get(partition));
            if (start < end) {
                ranges.put(partition, new Fetcher.Range(start, end));
            }
        });
        return ranges;
    }

    private void read(Map<TopicPartition, Fetcher.Range> ranges, SourceOutput output) throws InterruptedException {
        fetcher.add(ranges);
        Pipeline.Feed feed = new Pipeline.Feed() {
            @Override
            public boolean hasEnded() {
                return fetcher.open().isEmpty();
            }

            @Override
            public List<Pipeline.Delivery> next() {
                return fetcher.poll().stream()
                        .filter(slice -> !slice.messages().isEmpty())
                        .map(slice -> new Pipeline.Delivery(slice.messages(), output::emit))
                        .toList();
            }
        };
        Pipeline.run(feed, decoding, threads);
    }

    private Map<TopicPartition, Long> starts() {
        if (next == null) {
            next = new HashMap<>(reading.start()
                    .resolve(cluster, Set.copyOf(reading.subscription().resolve(cluster))));
        }
        return next;
    }

    private Map<TopicPartition, Long> available() {
        return cluster.latestOfRemaining(Set.copyOf(reading.subscription().existing(cluster)));
    }

    /** As Spark shows offsets. The name of a topic needs no escapes. */
    private static String shown(Map<TopicPartition, Long> offsets) {
        Map<String, Map<Integer, Long>> byTopic = new TreeMap<>();
        offsets.forEach((partition, offset) -> byTopic.computeIfAbsent(partition.topic(), topic -> new TreeMap<>())
                .put(partition.partition(), offset));
        return object(byTopic, partitions -> object(partitions, String::valueOf));
    }

    private static <T> String object(Map<?, T> entries, Function<T, String> json) {
        return entries.entrySet().stream()
                .map(entry -> "\"" + entry.getKey() + "\":" + json.apply(entry.getValue()))
                .collect(Collectors.joining(",", "{", "}"));
    }

    @Override
    public Map<String, Long> position() {
        Map<String, Long> position = new HashMap<>();
        MarkSections.put(position, Marks.NEXT, starts());
        MarkSections.put(position, Marks.LAST, lastStarts);
        return position;
    }

    @Override
    public void seek(Map<String, Long> position) {
        next = Marks.offsets(position, Marks.NEXT);
        lastStarts = Marks.offsets(position, Marks.LAST);
    }

    @Override
    public void endAtAvailable() {
        starts();
        finalEnds = available();
    }

    @Override
    public void close() {
        try (cluster) {
            fetcher.close();
        }
    }
}
