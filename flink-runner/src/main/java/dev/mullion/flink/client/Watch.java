package dev.mullion.flink.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Notices;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.flink.task.Counters;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.JobClient;
import org.jspecify.annotations.Nullable;

/** Follows one submitted job to its end. Closing it cancels a job that has not ended. */
public final class Watch implements AutoCloseable {
    /** For how long a JobManager may be silent. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    /** After this a question is asked again, since its connection may be lost and not the JobManager. */
    private static final Duration LONGEST_ANSWER = Duration.ofSeconds(15);

    private static final int HEARTBEATS_PER_TIMEOUT = 6;

    private static final long SHORTEST_PAUSE_MILLIS = 5;
    private static final long LONGEST_PAUSE_MILLIS = 100;
    private static final long COUNTING_MILLIS = 1000;

    private final JobClient job;
    private final Cluster cluster;
    private final ClassLoader loader;
    private final @Nullable Results results;
    private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("mullion-heartbeat").daemon().factory());
    private final Patience patience;
    private volatile boolean ended;

    Watch(JobClient job, Cluster cluster, ClassLoader loader, @Nullable Results results, Patience patience) {
        this.job = job;
        this.cluster = cluster;
        this.loader = loader;
        this.results = results;
        this.patience = patience;
    }

    /**
     * Sends heartbeats from a thread of its own, since the reader of the rows may take any time. After the first one,
     * Flink cancels the job when they stop, however it was submitted.
     */
    void keepAlive() {
        long timeout = patience.heartbeat().toMillis();
        long period = timeout / HEARTBEATS_PER_TIMEOUT;
        if (period > 0) {
            Object ignored = heart.scheduleAtFixedRate(
                    () -> job.reportHeartbeat(System.currentTimeMillis() + timeout),
                    period,
                    period,
                    TimeUnit.MILLISECONDS);
        }
    }

    public JobClient client() {
        return job;
    }

    /** Returns the accumulators of the finished job, or throws what stopped it. An interrupt is a cancellation. */
    @CanIgnoreReturnValue
    public Map<String, Object> await(Consumer<Batch> sink, JobProgress progress) {
        Counters.Reader counters = new Counters.Reader(progress);
        try {
            poll(sink, counters);
            JobExecutionResult result = job.getJobExecutionResult().get();
            counters.read(result.getAllAccumulatorResults());
            if (results != null) {
                results.finish(result, sink);
            }
            return result.getAllAccumulatorResults();
        } catch (InterruptedException e) {
            throw ClusterFailures.interrupted();
        } catch (ExecutionException | IOException | ClassNotFoundException failure) {
            throw ClusterFailures.ofJob(failure, cluster, loader);
        }
    }

    /** Returns when the job's tasks have stopped, so that they write nothing more, or else says that they have not. */
    @Override
    public void close() {
        heart.shutdownNow();
        if (ended) {
            return;
        }
        boolean wasInterrupted = Thread.interrupted();
        try {
            job.cancel()
                    .exceptionally(tooLate -> null)
                    .thenCompose(asked -> job.getJobExecutionResult())
                    .exceptionally(cancelled -> null)
                    // Only an answer shows that those failures were not the connection's.
                    .thenCompose(over -> job.getJobStatus())
                    .get(patience.stop().toMillis(), TimeUnit.MILLISECONDS);
            ended = true;
        } catch (InterruptedException again) {
            wasInterrupted = true;
        } catch (ExecutionException | TimeoutException failure) {
            Notices.tell("The job %s may still be running on %s.", job.getJobID(), cluster);
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void poll(Consumer<Batch> sink, Counters.Reader counters)
            throws InterruptedException, IOException, ExecutionException {
        long start = millis();
        long counted = start;
        long busy = start;
        JobStatus before = JobStatus.INITIALIZING;
        for (JobStatus now = status(); !now.isGloballyTerminalState(); now = status()) {
            if (now == JobStatus.RESTARTING && before != now) {
                Notices.tell("Flink restarts the job %s after a failure, which its web page names.", job.getJobID());
            }
            before = now;
            if (results != null && results.fetch(job, sink)) {
                busy = millis();
            } else {
                // A short job is asked often, and a long one costs the JobManager little.
                Thread.sleep(Math.clamp((millis() - busy) / 20, SHORTEST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS));
            }
            if (millis() - counted >= COUNTING_MILLIS) {
                counted = millis();
                counters.read(job.getAccumulators()
                        .exceptionally(starting -> Map.of())
                        .get());
            }
        }
        ended = true;
    }

    /** Outlasts the change to another JobManager. */
    private JobStatus status() throws InterruptedException {
        long start = millis();
        while (true) {
            try {
                return job.getJobStatus().get(LONGEST_ANSWER.toSeconds(), TimeUnit.SECONDS);
            } catch (ExecutionException | TimeoutException failure) {
                if (millis() - start >= LONGEST_SILENCE.toMillis()) {
                    throw ClusterFailures.unreachable(cluster.toString(), failure);
                }
                Thread.sleep(COUNTING_MILLIS);
            }
        }
    }

    private static long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
