package dev.mullion.connector.kafka.read;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.formats.lines.TextErrors;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** How messages become rows. */
public interface Decoding extends Serializable {
    /** For one thread. It is given at least one message, and all are of one partition. */
    Function<List<ConsumerRecord<byte[], byte[]>>, Batch> newDecoder();

    /** The error for a message that cannot be parsed. */
    static MullionException malformed(ConsumerRecord<byte[], byte[]> message, String reason) {
        return TextErrors.MALFORMED.error(
                "Topic %s, partition %d, offset %d: %s.",
                message.topic(), message.partition(), message.offset(), reason);
    }
}
