package dev.mullion.connector.kafka.write;

import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Keeps batches within what their topics take. The producer does split a batch that is refused for its size, but it can
 * then stall until its messages expire. So where a topic takes less than a full batch, no more than that is ever unsent.
 */
final class BatchRoom {
    /** More than the frame of a batch takes. */
    private static final int BATCH_OVERHEAD = 128;

    /** More than the lengths, time and offset of a message take, or the lengths of a header. */
    private static final int PART_OVERHEAD = 32;

    private final long batchBytes;
    private long limit = Long.MAX_VALUE;
    private long used;

    BatchRoom(long batchBytes) {
        this.batchBytes = batchBytes;
    }

    void fit(long topicsLimit) {
        limit = Math.min(limit, topicsLimit);
    }

    /** Counts the message, and says whether the earlier ones must be flushed before it. */
    boolean overflowsWith(ProducerRecord<byte[], byte[]> message) {
        if (limit >= batchBytes) {
            return false;
        }
        long bytes = PART_OVERHEAD + lengthOf(message.key()) + lengthOf(message.value());
        for (Header header : message.headers()) {
            bytes += PART_OVERHEAD + 3L * header.key().length() + lengthOf(header.value());
        }
        boolean overflows = BATCH_OVERHEAD + used + bytes > limit;
        used = overflows ? bytes : used + bytes;
        return overflows;
    }

    private static long lengthOf(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
