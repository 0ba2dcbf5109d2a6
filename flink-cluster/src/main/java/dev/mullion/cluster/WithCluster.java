package dev.mullion.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Runs a command beside a new cluster, whose address it finds in the variable {@code FLINK_MASTER}. Without one, waits. */
public final class WithCluster {
    private WithCluster() {}

    public static void main(String[] command) throws IOException, InterruptedException {
        int slots = Integer.getInteger("slots", Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
        LocalCluster cluster = LocalCluster.start(LocalCluster.Spec.of(slots, Integer.getInteger("heap", 2048)));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close(cluster)));
        if (command.length == 0) {
            System.out.printf(
                    "The master is %s, the web page http://127.0.0.1:%d, and the logs are in %s.%nCtrl-C stops the cluster.%n",
                    cluster.master(), cluster.restPort(), cluster.folder());
            Thread.currentThread().join();
        }
        ProcessBuilder process = new ProcessBuilder(command).inheritIO();
        process.environment().put("FLINK_MASTER", cluster.master());
        System.exit(process.start().waitFor());
    }

    private static void close(LocalCluster cluster) {
        try {
            cluster.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
