package dev.mullion.connector.kafka.write;

import dev.mullion.connector.kafka.client.ClientSettings;
import java.io.Serializable;

/**
 * How messages are sent.
 *
 * @param exactlyOnce whether a job with checkpoints uses transactions
 * @param idPrefix what the id of those transactions starts with
 */
public record Writing(ClientSettings client, boolean exactlyOnce, String idPrefix) implements Serializable {
    public static final String USUAL_PREFIX = "mullion";
}
