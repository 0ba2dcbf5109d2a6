package dev.mullion.flink.client;

import dev.mullion.columns.setting.Settings;
import java.util.OptionalInt;

/** What Spark's sizing settings mean on Flink, where a core is a slot. */
public record Sizing(Settings settings, Cluster cluster) {
    private static final String EXECUTORS = "spark.executor.instances";
    private static final String CORES = "spark.executor.cores";

    /** Flink's own limit. */
    private static final int MOST = 1 << 15;

    /**
     * The number of subtasks for a step: as asked for, or else a subtask for each of the executors' cores, or else for each
     * of the cluster's slots.
     *
     * @param unsaid for a cluster that has no fixed number of slots
     */
    public int parallelism(int unsaid) {
        OptionalInt slots = cluster.slots();
        long cores = (long) settings.number(EXECUTORS, 0, MOST) * settings.number(CORES, 1, MOST);
        require(slots, Math.max(1, cores));
        return settings.number(
                Settings.PARALLELISM, cores > 0 ? (int) Math.min(cores, MOST) : slots.orElse(unsaid), MOST);
    }

    /** Fails if the cluster can never run so many subtasks at the same time. */
    public void requireSlots(int needed) {
        require(cluster.slots(), needed);
    }

    private void require(OptionalInt slots, long needed) {
        if (slots.isPresent() && slots.getAsInt() < needed) {
            throw ClusterFailures.TOO_FEW_SLOTS
                    .error("%s has %d task slots, and the job needs %d.", cluster, slots.getAsInt(), needed)
                    .hint(
                            slots.getAsInt() == 0
                                    ? "Start a TaskManager."
                                    : "Start more TaskManagers, or lower the parallelism, %s or %s."
                                            .formatted(EXECUTORS, CORES));
        }
    }
}
