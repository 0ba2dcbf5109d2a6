package dev.mullion.connector.kafka.write;

import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.engine.sink.WriteId;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How messages are sent.
 *
 * @param exactlyOnce whether a job with checkpoints uses transactions
 * @param idPrefix what the id of those transactions starts with
 * @param once null unless all the messages are one write, which may have been committed before
 */
public record Writing(
        ClientSettings client,
        boolean exactlyOnce,
        String idPrefix,
        @Nullable WriteId once) implements Serializable {
    public static final String USUAL_PREFIX = "mullion";

    public Writing(ClientSettings client, boolean exactlyOnce, String idPrefix) {
        this(client, exactlyOnce, idPrefix, null);
    }
}
