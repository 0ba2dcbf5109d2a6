package dev.mullion.flink.client;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.local.ExitHook;
import dev.mullion.flink.resident.ResidentClasses;
import java.io.Serializable;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One job for Flink: its caller declares the operators in {@link #environment}, and then runs it. */
public final class FlinkJob {
    private static final String APP_NAME = "spark.app.name";

    private final Cluster cluster;
    private final Settings settings;
    private final Shipment shipment;
    private final boolean isBounded;
    private final StreamExecutionEnvironment environment;
    private @Nullable Results results;
    private final long start = System.nanoTime();
    private String residentKey = "";

    /**
     * Fails if the job cannot be serialized.
     *
     * @param shipped holds all of Mullion's and the user's objects that the operators will carry
     * @param options for Flink, to which the caller has added {@link FlinkOptions#ofJob}
     */
    public FlinkJob(
            Cluster cluster,
            Settings settings,
            Serializable shipped,
            RuntimeExecutionMode mode,
            Configuration options) {
        this.cluster = cluster;
        this.settings = settings;
        shipment = new Shipment(shipped, settings);
        isBounded = mode == RuntimeExecutionMode.BATCH;
        Configuration configuration = new Configuration(options);
        configuration.set(ExecutionOptions.RUNTIME_MODE, mode);
        configuration.set(PipelineOptions.GENERIC_TYPES, false);
        configuration.set(PipelineOptions.OBJECT_REUSE, true);
        try (FlinkClasses ignored = new FlinkClasses()) {
            environment = cluster.newEnvironment(configuration);
        }
        environment.getConfig().disableClosureCleaner();
    }

    /** The settings for the workers, whose machines may be in another zone than the client's. */
    public static Settings forWorkers(Settings settings) {
        return settings.with(Settings.TIME_ZONE, settings.timeZone()).without(Settings.MASTER);
    }

    public StreamExecutionEnvironment environment() {
        return environment;
    }

    /** Finds the classes of the job's objects. */
    public ClassLoader loader() {
        return shipment.loader();
    }

    /** Sends the client what one subtask's {@link ResultChunks} writes, without its first {@code skipped} rows. */
    public void collect(DataStream<byte[]> chunks, long skipped) {
        results = new Results(chunks, isBounded, skipped);
    }

    /**
     * For a job whose operators all are {@link ResidentOperators}. If it goes without its jars and a TaskManager lacks them
     * after all, it fails with {@link ResidentClasses.Missing}.
     */
    public ResidentClasses useResidentClasses(boolean mayOmitJars) {
        String key = shipment.key();
        boolean omitsJars = mayOmitJars && KnownHosts.haveAll(key, cluster.taskManagers());
        if (omitsJars) {
            shipment.omitJars();
        }
        residentKey = key;
        return new ResidentClasses(key, !omitsJars);
    }

    /** Runs the job to its end. An interrupt, a failure of the sink and the end of the process each cancel it. */
    public void run(Consumer<Batch> sink, JobProgress progress) {
        try (ExitHook ignored = new ExitHook(Thread.currentThread()::interrupt);
                Watch watch = submit(true)) {
            await(watch, sink, progress);
        }
    }

    /** As {@link Watch#await}, and notes which TaskManagers have the job's classes. */
    public void await(Watch watch, Consumer<Batch> sink, JobProgress progress) {
        try {
            KnownHosts.learn(residentKey, watch.await(sink, progress), start);
        } catch (ResidentClasses.Missing missing) {
            KnownHosts.forget(residentKey);
            throw missing;
        }
    }

    /**
     * Starts the job, for a caller that has its own way to stop it.
     *
     * @param isAttached whether the cluster should cancel the job once this process has been killed
     */
    public Watch submit(boolean isAttached) {
        String name = settings.values()
                .getOrDefault("pipeline.name", settings.values().getOrDefault(APP_NAME, "Mullion"));
        Patience patience = Patience.of(settings);
        try (FlinkClasses ignored = new FlinkClasses()) {
            JobClient job =
                    cluster.submit(environment, name, shipment, isAttached ? patience.heartbeat() : Duration.ZERO);
            Watch watch = new Watch(job, cluster, shipment.loader(), results, patience);
            if (isAttached) {
                watch.keepAlive();
            }
            return watch;
        } catch (Exception failure) {
            // Flink wraps an interrupt that comes while it builds the job, and a file channel keeps it in the flag.
            throw Thread.currentThread().isInterrupted()
                            || ExceptionUtils.findThrowable(failure, InterruptedException.class)
                                    .isPresent()
                    ? ClusterFailures.interrupted()
                    : ClusterFailures.ofJob(failure, cluster, shipment.loader());
        }
    }
}
