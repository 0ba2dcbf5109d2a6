package dev.mullion.flink.resident;

import java.nio.ByteBuffer;
import org.apache.flink.api.common.functions.Partitioner;
import org.apache.flink.api.java.functions.KeySelector;

/** Sends the bytes of a routed batch to the subtask {@code target % parallelism}. */
public record ByTarget() implements KeySelector<byte[], Integer>, Partitioner<Integer> {
    /** The target follows the input's number. */
    @Override
    public Integer getKey(byte[] routed) {
        return ByteBuffer.wrap(routed).getInt(Integer.BYTES);
    }

    @Override
    public int partition(Integer target, int subtasks) {
        return target % subtasks;
    }
}
