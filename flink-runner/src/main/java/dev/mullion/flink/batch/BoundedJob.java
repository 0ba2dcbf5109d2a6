package dev.mullion.flink.batch;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.memory.MemoryBudget;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.batch.Environment;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.source.KeyedScan;
import dev.mullion.engine.source.RangePiece;
import dev.mullion.flink.client.Cluster;
import dev.mullion.flink.client.FlinkJob;
import dev.mullion.flink.client.FlinkOptions;
import dev.mullion.flink.client.Sizing;
import dev.mullion.flink.resident.ResidentClasses;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.flink.api.common.BatchShuffleMode;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestartStrategyOptions;

/** One run of a job over input that ends. */
public final class BoundedJob {
    private static final String CONSTANTS = "mullion.flink.constants";

    /** For a cluster that starts TaskManagers as they are needed, if the user names no number. */
    private static final int USUAL_PARALLELISM = 4;

    /** A larger job always brings its jars, so that it does not lose its work to a TaskManager that joins. */
    private static final int MOST_PIECES_WITHOUT_JARS = 256;

    private static final int ATTEMPTS = 8;

    private final Job job;
    private final Cluster cluster;
    private final JobProgress progress;
    private long deliveredRows;

    private BoundedJob(Job job, Cluster cluster, JobProgress progress) {
        this.job = job;
        this.cluster = cluster;
        this.progress = progress;
    }

    /** Whether the job reads no table, as a command's answer and a query of constants do, and so stays in the client. */
    public static boolean staysInClient(Job job) {
        return !job.settings().choice(CONSTANTS, "client", "cluster")
                && nodesOf(job.root()).stream().noneMatch(BoundedJob::readsTable);
    }

    public static void run(Job job, Cluster cluster, MemoryBudget budget, Consumer<Batch> sink, JobProgress progress) {
        ClientSteps steps = new ClientSteps(job.root());
        Sizing sizing = new Sizing(job.settings(), cluster);
        List<Stage> stages = Stages.of(
                steps.ofCluster(),
                sizing.parallelism(USUAL_PARALLELISM),
                job.settings().shufflePartitions());
        try (MemoryAccount memory = budget.open(job.settings())) {
            Settings settings = job.settings().with(Settings.THREADS, "1");
            steps.run(
                    new Environment(settings, Runnable::run, Clock.system(), memory, progress),
                    sink,
                    rows -> new BoundedJob(job, cluster, progress).run(stages, rows));
        }
    }

    private void run(List<Stage> stages, Consumer<Batch> sink) {
        long pieces = nodesOf(job.root()).stream()
                .mapToLong(
                        node -> node instanceof Node.Read read ? read.pieces().size() : 0)
                .sum();
        try {
            submit(stages, pieces <= MOST_PIECES_WITHOUT_JARS, sink);
        } catch (ResidentClasses.Missing missing) {
            submit(stages, false, sink);
        }
    }

    private void submit(List<Stage> stages, boolean mayOmitJars, Consumer<Batch> sink) {
        Settings settings = FlinkJob.forWorkers(job.settings());
        FlinkJob flink =
                new FlinkJob(cluster, settings, new ArrayList<>(stages), RuntimeExecutionMode.BATCH, options());
        ResidentClasses classes = flink.useResidentClasses(mayOmitJars);
        flink.collect(StageWiring.declare(flink.environment(), stages, settings, classes), deliveredRows);
        flink.run(
                batch -> {
                    deliveredRows += batch.size();
                    sink.accept(batch);
                },
                progress);
    }

    private Configuration options() {
        Configuration options = new Configuration();
        // This strategy takes all the tasks that one lost TaskManager brings down as one failure.
        options.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
        options.set(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS, ATTEMPTS);
        options.set(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_INITIAL_BACKOFF, Duration.ofMillis(500));
        options.addAll(FlinkOptions.ofJob(job.settings().withoutCheckpoints()));
        options.removeKey(Settings.CHECKPOINT_INTERVAL);
        // Subtasks own parts by their numbers, so Flink must not regroup the rows, and a router must come after all
        // counts.
        options.set(JobManagerOptions.SCHEDULER, JobManagerOptions.SchedulerType.Default);
        options.set(ExecutionOptions.BATCH_SHUFFLE_MODE, BatchShuffleMode.ALL_EXCHANGES_BLOCKING);
        return options;
    }

    private static boolean readsTable(Node node) {
        return node instanceof Node.Read read
                ? !read.pieces().stream().allMatch(piece -> piece instanceof RangePiece range && range.count() <= 1)
                : node instanceof Node.Apply step
                        && step.factory() instanceof KeyedScan scan
                        && readsTable(new Node.Read(scan.pieces()));
    }

    private static Set<Node> nodesOf(Node root) {
        Set<Node> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Node> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (nodes.add(node)) {
                open.addAll(node.sources());
            }
        }
        return nodes;
    }
}
