package dev.mullion.flink;

import dev.mullion.columns.error.Notices;
import dev.mullion.columns.memory.MemoryBudget;
import dev.mullion.columns.setting.Master;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.checkpoint.AskedCheckpoints;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.stream.StreamNodes;
import dev.mullion.flink.batch.BoundedJob;
import dev.mullion.flink.client.Cluster;
import dev.mullion.flink.client.ProgramCluster;
import dev.mullion.flink.client.RestCluster;
import dev.mullion.flink.stream.FlinkStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Hands each job to the code for its kind, with the cluster that its settings name. */
final class FlinkRunner implements Runner {
    private final LocalRunner local;
    private final Map<Master, Cluster> clusters = new ConcurrentHashMap<>();

    FlinkRunner(LocalRunner local) {
        this.local = local;
    }

    @Override
    public void run(Job job, Consumer<Batch> sink, JobProgress progress) {
        if (new StreamNodes().contains(job.root())) {
            Optional<String> tie = FlinkStream.tieOf(job, local.clock());
            if (tie.isPresent()) {
                tellOfLocalRun(tie.get());
                local.run(job, sink, progress);
            } else {
                FlinkStream.run(job, clusterOf(job), sink, progress);
            }
            return;
        }
        if (BoundedJob.staysInClient(job)) {
            local.run(job, sink, progress);
        } else {
            BoundedJob.run(job, clusterOf(job), local.budget(), sink, progress);
        }
    }

    @Override
    public void run(Job job, Consumer<Batch> sink, JobProgress progress, AskedCheckpoints checkpoints) {
        FlinkStream.tieOf(job, local.clock()).ifPresent(FlinkRunner::tellOfLocalRun);
        local.run(job, sink, progress, checkpoints);
    }

    @Override
    public MemoryBudget budget() {
        return local.budget();
    }

    @Override
    public void close() {
        clusters.values().forEach(Cluster::close);
    }

    private static void tellOfLocalRun(String jobKind) {
        Notices.tell("%s runs in this process, and not on the cluster.", jobKind);
    }

    private Cluster clusterOf(Job job) {
        return job.settings().master().orElse(null) instanceof Master.Flink master
                ? clusters.computeIfAbsent(master, same -> RestCluster.connect(master, job.settings()))
                : new ProgramCluster();
    }
}
