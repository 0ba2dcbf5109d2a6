package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job that runs on a thread of its own, which keeps the JVM alive. */
public final class JobClient {
    private final CompletableFuture<JobExecutionResult> result = new CompletableFuture<>();
    private final AtomicBoolean isCancelled = new AtomicBoolean();
    private final Thread thread;

    private JobClient(Supplier<JobExecutionResult> job) {
        thread = Thread.ofPlatform().name("mullion-job").daemon(false).unstarted(() -> {
            try {
                result.complete(job.get());
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        });
    }

    static JobClient start(Supplier<JobExecutionResult> job) {
        JobClient client = new JobClient(job);
        client.thread.start();
        return client;
    }

    /** Completes when the job has ended; exceptionally if it failed or was cancelled. */
    public CompletableFuture<JobExecutionResult> getJobExecutionResult() {
        return result.copy();
    }

    public CompletableFuture<JobStatus> getJobStatus() {
        return CompletableFuture.completedFuture(
                switch (result.state()) {
                    case RUNNING -> JobStatus.RUNNING;
                    case SUCCESS -> JobStatus.FINISHED;
                    case CANCELLED -> JobStatus.CANCELED;
                    case FAILED -> JobStatus.FAILED;
                });
    }

    /** Stops the job and fires nothing more. The future completes when its sources and functions are closed. */
    @CanIgnoreReturnValue
    public CompletableFuture<@Nullable Void> cancel() {
        if (!isCancelled.getAndSet(true)) {
            thread.interrupt();
        }
        return result.<@Nullable Void>handle((finished, failure) -> null);
    }
}
