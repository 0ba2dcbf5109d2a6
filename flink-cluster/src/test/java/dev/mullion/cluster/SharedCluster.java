package dev.mullion.cluster;

import dev.mullion.columns.setting.Settings;
import dev.mullion.flink.client.Patience;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.flink.runtime.dispatcher.Dispatcher;

/** The one cluster of all the tests in a JVM, since it takes seconds to start. A test that kills a part of it heals it. */
public final class SharedCluster {
    private static LocalCluster cluster;

    private SharedCluster() {}

    public static synchronized LocalCluster get() {
        try {
            if (cluster == null) {
                // Flink would look for dead clients once a minute.
                cluster = LocalCluster.start(LocalCluster.Spec.FOR_TESTS.withOptions(
                        Map.of(Dispatcher.CLIENT_ALIVENESS_CHECK_DURATION.key(), "200ms")));
                Runtime.getRuntime().addShutdownHook(new Thread(SharedCluster::close));
            }

            return cluster;
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Those of a session on it, for which no savepoint or cancellation takes too long. */
    public static Map<String, String> settings() {
        return Map.of(Settings.MASTER, get().master(), Patience.STOP, "3 min");
    }

    private static void close() {
        try {
            cluster.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
