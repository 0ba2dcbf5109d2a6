package dev.mullion.engine.runner;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.memory.MemoryBudget;
import dev.mullion.columns.setting.Master;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.checkpoint.AskedCheckpoints;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.plugin.Plugins;
import dev.mullion.engine.watch.Watchers;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs each job where its setting {@link Settings#MASTER} says. */
public final class MasterRunner implements Runner {
    private static final String PLUGIN = "flink";

    private final LocalRunner local;
    private @Nullable Runner cluster;

    public MasterRunner(Clock clock) {
        local = new LocalRunner(clock);
    }

    @Override
    public void run(Job job, Consumer<Batch> sink, JobProgress progress) {
        Watchers.around(job, progress, metered -> runnerOf(job).run(job, sink, metered));
    }

    @Override
    public void run(Job job, Consumer<Batch> sink, JobProgress progress, AskedCheckpoints checkpoints) {
        Watchers.around(job, progress, metered -> runnerOf(job).run(job, sink, metered, checkpoints));
    }

    @Override
    public MemoryBudget budget() {
        return local.budget();
    }

    @Override
    public synchronized void close() {
        try (local) {
            if (cluster != null) {
                cluster.close();
            }
        }
    }

    private Runner runnerOf(Job job) {
        boolean isRemote = job.settings()
                .master()
                .map(Master.Flink.class::isInstance)
                .orElseGet(() -> isLoadedByFlink() && provider().isProgramOfCluster());
        return isRemote ? cluster() : local;
    }

    private synchronized Runner cluster() {
        if (cluster == null) {
            cluster = provider().open(local);
        }
        return cluster;
    }

    /** A cheap test, which spares other programs the loading of the plugin. */
    private static boolean isLoadedByFlink() {
        return isFlinks(MasterRunner.class.getClassLoader())
                || isFlinks(Thread.currentThread().getContextClassLoader());
    }

    private static boolean isFlinks(@Nullable ClassLoader loader) {
        return loader != null && loader.getClass().getName().startsWith("org.apache.flink.");
    }

    private static ClusterProvider provider() {
        return Plugins.load(ClusterProvider.class, PLUGIN).stream()
                .findFirst()
                .orElseThrow(() -> Condition.UNSUPPORTED_FEATURE
                        .error("Jobs cannot run on Flink, because its runner is not on the class path.")
                        .hint("Add the dependency dev.mullion:mullion-flink-runner, or use the master local[*]."));
    }
}
