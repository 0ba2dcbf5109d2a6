package dev.mullion.flink.client;

import dev.mullion.columns.setting.Settings;
import java.time.Duration;

/**
 * How long a job's client and its cluster wait for each other.
 *
 * @param heartbeat after so long without a word from the client, the cluster cancels a job that is attached to it
 * @param stop the client's wait for a savepoint, and again for the end of a job that it has cancelled
 */
public record Patience(Duration heartbeat, Duration stop) {
    public static final String HEARTBEAT = "client.heartbeat.timeout";
    public static final String STOP = "mullion.flink.stop-timeout";

    /** Less than a process that is told to end waits for its jobs. */
    private static final Duration USUAL_STOP = Duration.ofSeconds(8);

    public static Patience of(Settings settings) {
        return new Patience(settings.duration(HEARTBEAT, Duration.ofMinutes(1)), settings.duration(STOP, USUAL_STOP));
    }
}
