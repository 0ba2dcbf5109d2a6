package dev.mullion.connector.kafka.client;

import dev.mullion.columns.error.Notices;
import java.time.Duration;

/** Tells the user that a job is waiting for Kafka: at once, then now and again, and when the wait is over. */
public final class Outage {
    /** How long Kafka may be silent before that is worth a word. */
    public static final Duration PATIENCE = Duration.ofSeconds(3);

    private static final Duration BETWEEN_NOTICES = Duration.ofSeconds(30);

    private final String servers;
    private boolean isOn;
    private long toldAt;

    public Outage(String servers) {
        this.servers = servers;
    }

    public synchronized void goesOn() {
        if (!isOn || System.nanoTime() - toldAt >= BETWEEN_NOTICES.toNanos()) {
            Notices.tell("Kafka at %s does not answer. Retrying.", servers);
            toldAt = System.nanoTime();
        }
        isOn = true;
    }

    public synchronized void isOver() {
        if (isOn) {
            Notices.tell("Kafka at %s answers again.", servers);
        }
        isOn = false;
    }
}
