package dev.mullion.connector.kafka.read;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.engine.source.Piece;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A range of one partition, which one thread of a batch job reads with a consumer of its own. */
public final class PartitionPiece implements Piece {
    private static final long serialVersionUID = 1;
    private static final long OFFSETS = 1 << 19;

    private final Reading reading;
    private final Decoding decoding;
    private final TopicPartition partition;
    private final Fetcher.Range range;

    private PartitionPiece(Reading reading, Decoding decoding, TopicPartition partition, Fetcher.Range range) {
        this.reading = reading;
        this.decoding = decoding;
        this.partition = partition;
        this.range = range;
    }

    /** The messages of a reading that stops, by topic, partition and offset. */
    public static List<Piece> cut(Reading reading, Decoding decoding) {
        try (Cluster cluster = new Cluster(reading.client(), false)) {
            List<TopicPartition> partitions = reading.subscription().resolve(cluster);
            Set<TopicPartition> all = Set.copyOf(partitions);
            Map<TopicPartition, Long> starts = reading.start().resolve(cluster, all);
            Map<TopicPartition, Long> stops = requireNonNull(reading.stop()).resolve(cluster, all);
            Map<TopicPartition, Long> ends = cluster.latest(all);
            List<Piece> pieces = new ArrayList<>();
            for (TopicPartition partition : partitions) {
                long start = requireNonNull(starts.get(partition));
                long stop = requireNonNull(stops.get(partition));
                long end = requireNonNull(ends.get(partition));
                if (Math.max(start, stop) > end) {
                    reading.onLoss()
                            .report("Topic %s, partition %d: the offset %d lies past the end, which is at %d."
                                    .formatted(partition.topic(), partition.partition(), Math.max(start, stop), end));
                }
                long until = Math.min(stop, end);
                for (long from = start; from < until; from += OFFSETS) {
                    pieces.add(new PartitionPiece(
                            reading, decoding, partition, new Fetcher.Range(from, Math.min(until, from + OFFSETS))));
                }
            }
            return pieces;
        }
    }

    @Override
    public BatchReader open(int batchSize) {
        return new Reader(batchSize);
    }

    private final class Reader implements BatchReader {
        private final Function<List<ConsumerRecord<byte[], byte[]>>, Batch> decoder = decoding.newDecoder();
        private final Queue<Batch> decoded = new ArrayDeque<>();
        private final int batchSize;
        private final Fetcher fetcher;
        private @Nullable Cluster cluster;

        Reader(int batchSize) {
            this.batchSize = batchSize;
            fetcher = new Fetcher(reading, this::cluster, batchSize);
            fetcher.add(Map.of(partition, range));
        }

        private Cluster cluster() {
            if (cluster == null) {
                cluster = new Cluster(reading.client(), false);
            }
            return cluster;
        }

        @Override
        public @Nullable Batch next() {
            while (decoded.isEmpty() && !fetcher.open().isEmpty()) {
                for (Fetcher.Slice slice : fetcher.poll()) {
                    // One message can hold many rows.
                    Batch rows = slice.messages().isEmpty() ? new Batch(0) : decoder.apply(slice.messages());
                    for (int from = 0; from < rows.size(); from += batchSize) {
                        decoded.add(rows.slice(from, Math.min(batchSize, rows.size() - from)));
                    }
                }
            }
            return decoded.poll();
        }

        @Override
        public void close() {
            fetcher.close();
            if (cluster != null) {
                cluster.close();
            }
        }
    }
}
