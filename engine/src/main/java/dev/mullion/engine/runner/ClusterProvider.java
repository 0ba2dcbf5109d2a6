package dev.mullion.engine.runner;

import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;

/** The service of the plugin that runs jobs on Flink. */
public interface ClusterProvider {
    /** Whether Flink has started this program, and so has a cluster for it. */
    boolean isProgramOfCluster();

    /**
     * A runner for the jobs whose master is a cluster, or is left to the one that started the program.
     *
     * @param local runs what stays in this process, and is closed by the caller
     */
    Runner open(LocalRunner local);
}
