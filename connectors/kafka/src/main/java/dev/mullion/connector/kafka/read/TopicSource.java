package dev.mullion.connector.kafka.read;

import dev.mullion.connector.kafka.client.Cluster;
import dev.mullion.engine.operator.Lane;
import dev.mullion.engine.source.DivisibleSource;
import dev.mullion.engine.source.SourceOutput;
import java.util.List;
import java.util.Map;

/** Partitions as one stream, in which each has its own watermark. It goes on from a checkpoint's offsets. */
public record TopicSource(Reading reading, Decoding decoding, int decodingThreads) implements DivisibleSource {
    @Override
    public Map<String, Long> markOf(Lane lane, List<Map<String, Long>> marks) {
        return Marks.of(lane, marks);
    }

    @Override
    public void run(SourceOutput output) throws InterruptedException {
        try (Cluster cluster = new Cluster(reading.client(), reading.stop() == null || output.isCheckpointed());
                Fetcher fetcher = new Fetcher(reading, () -> cluster, output.batchSize());
                GroupOffsets group = new GroupOffsets(cluster, output)) {
            Pipeline.run(new StreamFeed(reading, cluster, fetcher, output, group), decoding, decodingThreads);
        }
    }
}
