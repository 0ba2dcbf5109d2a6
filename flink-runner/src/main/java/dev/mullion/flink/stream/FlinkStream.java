package dev.mullion.flink.stream;

import dev.mullion.columns.error.Notices;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.local.ExitHook;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.source.CallerSource;
import dev.mullion.flink.client.Cluster;
import dev.mullion.flink.client.FlinkJob;
import dev.mullion.flink.client.Patience;
import dev.mullion.flink.client.Sizing;
import dev.mullion.flink.client.Watch;
import dev.mullion.flink.resident.ByTarget;
import dev.mullion.flink.resident.ResidentClasses;
import dev.mullion.flink.resident.ResidentOperators;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;

/** One run of a stream on a cluster. */
public final class FlinkStream {
    private final Settings settings;
    private final Cluster cluster;
    private final StagedJob staged;
    private final FlinkJob flink;
    private final boolean isCheckpointed;
    private final boolean resumes;

    private FlinkStream(Job job, Cluster cluster) {
        this.cluster = cluster;
        settings = job.settings();
        staged = StageCutter.cut(job, FlinkJob.forWorkers(settings));
        flink = new FlinkJob(cluster, settings, staged, RuntimeExecutionMode.STREAMING, StreamOptions.of(settings));
        // A program that Flink has started also has the options of its command line.
        StreamExecutionEnvironment environment = flink.environment();
        resumes = environment
                .getConfiguration()
                .getOptional(StateRecoveryOptions.SAVEPOINT_PATH)
                .isPresent();
        if (resumes && !environment.getCheckpointConfig().isCheckpointingEnabled()) {
            environment.enableCheckpointing(settings.checkpointInterval().toMillis());
        }
        isCheckpointed = environment.getCheckpointConfig().isCheckpointingEnabled();
        if (!isCheckpointed) {
            environment.configure(StreamOptions.withoutRestarts());
        }
    }

    /** What kind of job it is, if it is one that cannot leave this process. */
    public static Optional<String> tieOf(Job job, Clock clock) {
        return clock.isWallClock()
                ? tieOf(job.root(), Collections.newSetFromMap(new IdentityHashMap<>()))
                : Optional.of("A stream with a clock of its own");
    }

    private static Optional<String> tieOf(Node node, Set<Node> seen) {
        if (node instanceof Node.Listen listen && listen.source() instanceof CallerSource source) {
            return Optional.of(source.jobKind());
        }
        return node.sources().stream()
                .filter(seen::add)
                .flatMap(input -> tieOf(input, seen).stream())
                .findFirst();
    }

    /** As {@link Runner#run(Job, Consumer, JobProgress)}. A job with checkpoints outlives a client that is killed. */
    public static void run(Job job, Cluster cluster, Consumer<Batch> sink, JobProgress progress) {
        try {
            new FlinkStream(job, cluster).run(true, sink, progress);
        } catch (ResidentClasses.Missing missing) {
            // No source starts before all lanes have their classes, so no row has gone anywhere.
            new FlinkStream(job, cluster).run(false, sink, progress);
        }
    }

    /** A job with checkpoints always brings its jars, since it may be restarted on any TaskManager. */
    private void run(boolean mayOmitJars, Consumer<Batch> sink, JobProgress progress) {
        flink.collect(declare(parallelism(), flink.useResidentClasses(mayOmitJars && !isCheckpointed)), 0);
        Wire wire = new Wire(flink.loader());
        try (ExitHook ignored = new ExitHook(Thread.currentThread()::interrupt);
                Watch watch = flink.submit(!isCheckpointed)) {
            if (isCheckpointed && !resumes) {
                Notices.tell(
                        "The job %s starts anew on %s. To go on from an earlier run, set %s.",
                        watch.client().getJobID(), cluster, Settings.RECOVERY_PATH);
            }
            try {
                flink.await(watch, batch -> sink.accept(wire.read(batch)), progress);
            } catch (CancellationException stopped) {
                if (isCheckpointed) {
                    save(watch.client());
                }
                throw stopped;
            }
        }
    }

    private int parallelism() {
        Sizing sizing = new Sizing(settings, cluster);
        int flinks = flink.environment().getParallelism();
        int asked = switch (settings.values()
                .getOrDefault(Settings.STREAM_PARALLELISM, "")
                .strip()) {
            case "" -> sizing.parallelism(flinks);
            case Settings.FLINKS_PARALLELISM -> flinks;
            default -> settings.number(Settings.STREAM_PARALLELISM, 1, Short.MAX_VALUE);
        };
        int parallelism = Math.clamp(asked, 1, KeyGroups.COUNT);
        sizing.requireSlots(staged.stages().stream().anyMatch(Stage::isWide) ? parallelism : 1);
        return parallelism;
    }

    /** Declares an operator for each stage, and gives the result. */
    private DataStream<byte[]> declare(int parallelism, ResidentClasses classes) {
        String jobId = isCheckpointed ? UUID.randomUUID().toString() : null;
        List<SingleOutputStreamOperator<byte[]>> operators = new ArrayList<>();
        for (Stage stage : staged.stages()) {
            int number = operators.size();
            DataStream<?> input = staged.into(number).stream()
                    .<DataStream<byte[]>>map(edge -> operators.get(edge.from()).getSideOutput(edge.tag()))
                    .reduce(FlinkStream::union)
                    .<DataStream<?>>map(rows -> rows.partitionCustom(new ByTarget(), new ByTarget()))
                    .orElseGet(() -> flink.environment()
                            .fromSource(
                                    new InboxSource(), WatermarkStrategy.noWatermarks(), "Mullion", InboxSource.TYPE)
                            .uid("inbox of " + stage.uid())
                            .setParallelism(stage.lanes(parallelism)));
            operators.add(host(input, stage, classes, new StagePlan(staged, number, parallelism, jobId))
                    .uid(stage.uid())
                    .setParallelism(stage.lanes(parallelism)));
        }
        return operators.getLast();
    }

    @SuppressWarnings("unchecked") // Flink's varargs are generic.
    private static DataStream<byte[]> union(DataStream<byte[]> one, DataStream<byte[]> other) {
        return one.union(other);
    }

    @SuppressWarnings("unchecked") // The key selector is never called.
    private static <I> SingleOutputStreamOperator<byte[]> host(
            DataStream<I> input, Stage stage, ResidentClasses classes, StagePlan plan) {
        SingleOutputStreamOperator<byte[]> operator = input.transform(
                stage.name(),
                PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                new StageFactory<I>(new ResidentOperators<>(classes, plan), stage.isSource()));
        // Flink gives raw keyed state only to an operator that has a key.
        OneInputTransformation<byte[], ?> keyed = (OneInputTransformation<byte[], ?>) operator.getTransformation();
        keyed.setStateKeySelector(new ByTarget());
        keyed.setStateKeyType(Types.INT);
        return operator;
    }

    /** Stops the job with a savepoint, and says how to go on. If that fails, closing the watch cancels the job. */
    private void save(JobClient job) {
        Optional<String> folder = StreamOptions.place(settings, Settings.SAVEPOINT_FOLDER)
                .or(() -> StreamOptions.place(settings, Settings.CHECKPOINT_FOLDER));
        Duration wait = Patience.of(settings).stop();
        boolean wasInterrupted = Thread.interrupted();
        try {
            String savepoint = job.stopWithSavepoint(false, folder.orElse(null), SavepointFormatType.CANONICAL)
                    .get(wait.toMillis(), TimeUnit.MILLISECONDS);
            Notices.tell(
                    "The job has stopped with a savepoint. To resume it, set %s to %s.",
                    Settings.RECOVERY_PATH, savepoint);
        } catch (InterruptedException | ExecutionException | TimeoutException failure) {
            Notices.tell(
                    "The job %s could not take a savepoint%s, and is cancelled. Flink's web page names its last checkpoint.",
                    job.getJobID(), failure instanceof TimeoutException ? " within " + Patience.STOP : "");
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
