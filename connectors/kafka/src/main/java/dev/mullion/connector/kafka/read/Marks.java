package dev.mullion.connector.kafka.read;

import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.operator.Lane;
import dev.mullion.engine.source.MarkSections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    private static final Pattern PARTITION = Pattern.compile("(.+)-(\\d{1,9})");

    private Marks() {}

    /** Whether a lane reads the partition. A topic's partitions go to the lanes in turn. */
    static boolean isIn(Lane lane, TopicPartition partition) {
        return Math.floorMod((long) partition.topic().hashCode() + partition.partition(), lane.count())
                == lane.number();
    }

    /** What the marks say of a lane's partitions. Unless all of them had started, some may still lack their start. */
    static Map<String, Long> of(Lane lane, List<Map<String, Long>> marks) {
        Map<String, Long> own = new HashMap<>();
        for (Map<String, Long> mark : marks) {
            for (String kind : List.of(NEXT, STOP)) {
                offsets(mark, kind).forEach((partition, offset) -> {
                    if (isIn(lane, partition)) {
                        own.put(kind + partition, offset);
                    }
                });
            }
        }
        if (!marks.isEmpty() && marks.stream().allMatch(mark -> mark.containsKey(STARTED))) {
            own.put(STARTED, 1L);
        }
        return own;
    }

    static Map<TopicPartition, Long> offsets(Map<String, Long> mark, String kind) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        MarkSections.get(mark, kind).forEach((name, offset) -> {
            Matcher partition = PARTITION.matcher(name);
            if (!partition.matches() || offset < 0) {
                throw CheckpointErrors.damaged("of this job", "one of its Kafka offsets is that of no partition");
            }
            offsets.put(new TopicPartition(partition.group(1), Integer.parseInt(partition.group(2))), offset);
        });
        return offsets;
    }
}
