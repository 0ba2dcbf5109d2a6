package dev.mullion.connector.kafka.read;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** A stream's offsets as a checkpoint holds them. No topic has a colon in its name. */
final class Marks {
    /** The next offset to read, under this and {@code TOPIC-PARTITION}. */
    static final String NEXT = "next:";

    /** Where the last trigger of Structured Streaming began to read. */
    static final String LAST = "last:";

    /** Where a stream that ends is to stop, which must not move when it is resumed. */
    static final String STOP = "stop:";

    /** Keeps the mark of a stream without partitions from being empty, as a new job's is. */
    static final String STARTED = "started";

    private Marks() {}

    static Map<TopicPartition, Long> offsets(Map<String, Long> mark, String kind) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        mark.forEach((key, offset) -> {
            if (key.startsWith(kind)) {
                int dash = key.lastIndexOf('-');
                offsets.put(
                        new TopicPartition(
                                key.substring(kind.length(), dash), Integer.parseInt(key.substring(dash + 1))),
                        offset);
            }
        });
        return offsets;
    }
}
