package dev.mullion.connector.kafka.read;

import dev.mullion.columns.error.Notices;
import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.client.KafkaErrors;
import dev.mullion.connector.kafka.client.Subscription;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Which messages are read.
 *
 * @param stop null to read for ever
 * @param discoveryMillis how often an endless stream looks for new partitions, or 0 for never
 * @param onLoss what happens if messages are gone before they were read
 */
public record Reading(
        ClientSettings client,
        Subscription subscription,
        Boundary start,
        @Nullable Boundary stop,
        long discoveryMillis,
        OnLoss onLoss)
        implements Serializable {
    /** Far below Flink's five minutes: while a new partition is unknown, the watermark passes its messages by. */
    public static final long USUAL_DISCOVERY_MILLIS = 10_000;

    /** Whether a loss stops the job, and the option that says so. */
    public record OnLoss(boolean fails, String option) implements Serializable {
        void report(String loss) {
            if (fails) {
                throw KafkaErrors.DATA_LOSS
                        .error("%s", loss)
                        .hint("To go on with what is left, set " + option + " to false.");
            }
            Notices.tell("%s The job goes on with what is left.", loss);
        }
    }

    /** A checkpoint is tied to this text, so it leaves out the brokers' addresses, which may change. */
    public String description() {
        return "kafka " + subscription;
    }
}
