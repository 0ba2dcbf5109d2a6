package dev.mullion.connector.kafka.datastream;

import dev.mullion.connector.kafka.read.Boundary;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Where a {@link KafkaSource} starts or stops. A job that resumes from a checkpoint goes on from there instead. */
public final class OffsetsInitializer {
    final Boundary boundary;

    private OffsetsInitializer(Boundary boundary) {
        this.boundary = boundary;
    }

    public static OffsetsInitializer earliest() {
        return new OffsetsInitializer(Boundary.EARLIEST);
    }

    public static OffsetsInitializer latest() {
        return new OffsetsInitializer(Boundary.LATEST);
    }

    /** The offsets of the source's group, which must have one for each partition. */
    public static OffsetsInitializer committedOffsets() {
        return committedOffsets(OffsetResetStrategy.NONE);
    }

    /** It takes an {@link OffsetResetStrategy}, or Kafka's enum of that name. */
    public static OffsetsInitializer committedOffsets(Enum<?> otherwise) {
        return new OffsetsInitializer(Boundary.committed(Boundary.reset(otherwise.name())));
    }

    /** The first message at or after the time, or the end of a partition that has none. */
    public static OffsetsInitializer timestamp(long millis) {
        if (millis < 0) {
            throw new IllegalArgumentException("A message's time is not negative: " + millis + ".");
        }
        return new OffsetsInitializer(Boundary.atTime(millis, Boundary.LATEST));
    }

    /** Other partitions have the group's offset, or else their earliest. */
    public static OffsetsInitializer offsets(Map<TopicPartition, Long> offsets) {
        return offsets(offsets, OffsetResetStrategy.EARLIEST);
    }

    public static OffsetsInitializer offsets(Map<TopicPartition, Long> offsets, Enum<?> otherwise) {
        return new OffsetsInitializer(Boundary.at(Map.copyOf(offsets), committedOffsets(otherwise).boundary));
    }
}
