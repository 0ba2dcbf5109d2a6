package dev.mullion.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;

/** The one cluster of all the tests in a JVM, since it takes seconds to start. A test that kills a part of it heals it. */
public final class SharedCluster {
    private static LocalCluster cluster;

    private SharedCluster() {}

    public static synchronized LocalCluster get() {
        try {
            if (cluster == null) {
                cluster = LocalCluster.start(LocalCluster.Spec.FOR_TESTS);
                Runtime.getRuntime().addShutdownHook(new Thread(SharedCluster::close));
            }
            return cluster;
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static void close() {
        try {
            cluster.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
