package dev.mullion.engine.local;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Notices;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How a stream comes to its end. First it is decided: the job has ended, was told to stop, or failed. Then a job with
 * checkpoints settles, by taking a last one, and only then are its sources stopped. Any thread may call it.
 */
final class Outcome {
    /** How long a job that is told to stop waits for the batch in hand and its last checkpoint. */
    private static final int SECONDS_TO_SETTLE = 8;

    /** How long it waits before that for its stateful sources to halt. */
    private static final int SECONDS_TO_HALT = 2;

    /** True if the job has ended, and false if it was told to stop. */
    private final CompletableFuture<Boolean> decided = new CompletableFuture<>();

    /** Completes when the operators know of a stop without a failure, and the last checkpoint is taken. */
    private final CompletableFuture<Boolean> settled = new CompletableFuture<>();

    private volatile boolean needsSettling;
    private volatile boolean isAskedToStop;

    /** Whether an event was cut short, so that the operators' state belongs to no one moment. */
    private volatile boolean isTorn;

    boolean isDecided() {
        return decided.isDone();
    }

    /** Whether the input has ended. It is decided, and the job has not failed. */
    boolean hasEnded() {
        return decided.resultNow();
    }

    void whenDecided(Runnable action) {
        decided.whenComplete((ended, failure) -> action.run()).isDone();
    }

    void await() throws InterruptedException, ExecutionException {
        decided.get();
    }

    void awaitUninterruptibly() {
        decided.exceptionally(failure -> false).join();
    }

    void end() {
        decided.complete(true);
    }

    void stop() {
        decided.complete(false);
    }

    /** Stops at the next {@link #stopIfAsked}, or after a while without one. */
    void askToStop() {
        isAskedToStop = true;
        decided.completeOnTimeout(false, SECONDS_TO_HALT, TimeUnit.SECONDS).isDone();
    }

    void stopIfAsked() {
        if (isAskedToStop) {
            stop();
        }
    }

    void fail(Throwable failure) {
        decided.completeExceptionally(failure);
    }

    /** Takes a failure in the middle of an event. */
    void tear(Throwable failure) {
        isTorn = true;
        if (!decided.completeExceptionally(failure)
                && needsSettling
                && !Thread.currentThread().isInterrupted()) {
            settled.completeExceptionally(failure); // The job was stopping, and will now lack its last checkpoint.
        }
    }

    void requireSettling() {
        needsSettling = true;
    }

    /** Whether a last checkpoint is wanted, and would be sound. */
    boolean maySettle() {
        return needsSettling && !isTorn && !decided.isCompletedExceptionally();
    }

    void settle() {
        settled.complete(true);
    }

    void failToSettle(Throwable failure) {
        fail(failure);
        settled.completeExceptionally(failure);
    }

    /** Waits until the decided job has settled, and gives what went wrong, if anything did. */
    Optional<Throwable> awaitFailure() {
        if (decided.isCancelled()) {
            return Optional.of(new CancellationException("a source was cancelled"));
        }
        Throwable failure = decided.isCompletedExceptionally() ? decided.exceptionNow() : awaitSettled();
        return Optional.ofNullable(
                failure instanceof InterruptedException
                        ? new CancellationException("a source was interrupted")
                        : failure);
    }

    /** A job that has ended waits for its last commit until it is interrupted, and a stopping one for a while. */
    private @Nullable Throwable awaitSettled() {
        try {
            if (needsSettling && hasEnded()) {
                settled.get();
            } else if (needsSettling
                    && !settled.completeOnTimeout(false, SECONDS_TO_SETTLE, TimeUnit.SECONDS)
                            .join()) {
                Notices.tell(
                        "No last checkpoint could be taken within %d seconds. The job will resume from the one before.",
                        SECONDS_TO_SETTLE);
            }
            return null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return e;
        } catch (ExecutionException | CompletionException e) {
            return requireNonNull(e.getCause());
        } catch (CancellationException e) {
            return e;
        }
    }
}
