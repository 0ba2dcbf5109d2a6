package dev.mullion.session.trigger;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Notices;
import dev.mullion.engine.local.ExitHook;
import dev.mullion.engine.sink.WriteId;
import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.syntax.LargeStack;
import dev.mullion.session.Faults;
import dev.mullion.session.SessionState;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.StreamingQueryProgress;
import dev.mullion.streaming.StreamingQueryStatus;
import dev.mullion.streaming.Trigger;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The thread that runs a query's triggers, and what other threads may ask of it. */
final class TriggerLoop implements StreamingQuery {
    private static final Condition FAILED = new Condition("STREAM_FAILED", "XXKST");
    private static final String RECENT = "spark.sql.streaming.numRecentProgressUpdates";
    private static final int USUAL_RECENT = 100;
    private static final int MOST_RECENT = 1_000_000;

    private final UUID id;
    private final UUID runId = UUID.randomUUID();
    private final QuerySpec spec;
    private final SessionState session;
    private final int recentLimit;
    private final TriggerJob job;
    private final Pause pause;
    private final Deque<StreamingQueryProgress> recent = new ArrayDeque<>();
    private volatile StreamingQueryStatus status = new StreamingQueryStatus("Initializing sources", false, false);
    private @Nullable Thread thread;
    private @Nullable MullionException failure;
    private boolean isStopping;
    private boolean wasInterrupted;

    /** While it is, a stop waits for the checkpoint instead of interrupting it. */
    private boolean isCheckpointing;

    private boolean isActive = true;
    private long batchId;

    /** The looks for input that have begun, and the last of them that left nothing to do. */
    private long looks;

    private long lastIdleLook;

    /** Takes the checkpoint folder, which {@link #start} must then be called to give back. */
    TriggerLoop(QuerySpec spec, SessionState session) {
        this.spec = spec;
        this.session = session;
        recentLimit = spec.plan().settings.number(RECENT, USUAL_RECENT, MOST_RECENT);
        job = new TriggerJob(spec.plan(), session);
        id = job.queryId();
        pause = new Pause(session.clock());
    }

    /**
     * Resumes from the checkpoint, tells {@code prepare} whether there was one, and starts the query's thread. That calls
     * {@code onEnd} last of all, which must call {@link #markEnded}.
     */
    synchronized void start(Consumer<Boolean> prepare, Runnable onEnd) {
        try {
            TriggerLog.Start start = job.resume();
            batchId = start.batchId();
            prepare.accept(start.stage() != TriggerLog.Stage.NEW);
            thread = session.background().launch(() -> run(start.stage(), onEnd));
        } catch (RuntimeException | Error e) {
            try (pause;
                    job) {
                throw e;
            }
        }
    }

    private void run(TriggerLog.Stage stage, Runnable onEnd) {
        try (pause;
                job) {
            try (ExitHook ignored = hasFolder() ? new ExitHook(this::askToStop) : null) {
                if (stage == TriggerLog.Stage.ENDED) {
                    Notices.tell(
                            "The checkpoint of the query %s is from after its end, so nothing is left to do.",
                            spec.name() == null ? id : spec.name());
                } else {
                    job.openSources();
                    runTriggers();
                }
            } catch (InterruptedException | RuntimeException | Error e) {
                fail(e);
            }
            synchronized (this) {
                isStopping = true;
                Thread.interrupted(); // Closing must wait for the job's threads.
            }
        } finally {
            status = new StreamingQueryStatus(
                    exception()
                            .map(error -> "Terminated with exception: " + error.reason())
                            .orElse("Stopped"),
                    false,
                    false);
            onEnd.run();
        }
    }

    synchronized void markEnded() {
        isActive = false;
        notifyAll();
    }

    /** What a stop causes is no failure. */
    private synchronized void fail(Throwable cause) {
        if (!isStopping) {
            MullionException named = Faults.name(cause);
            failure = FAILED.error(
                            "The query %s has failed: %s", spec.name() == null ? id : spec.name(), named.getMessage())
                    .causedBy(named);
        }
    }

    private void runTriggers() throws InterruptedException {
        Trigger trigger = spec.trigger();
        if (trigger instanceof Trigger.Drain) {
            job.endAtAvailable();
        }
        while (beginLook()) {
            long began = session.clock().millis();
            long beganNanos = System.nanoTime();
            boolean hasInput = job.fetch(trigger != Trigger.Drain.ONCE);
            boolean hasEnded = job.hasEnded();
            boolean hasWork = (hasInput && !hasEnded) || job.hasWorkLeft(trigger != Trigger.Drain.ONCE);
            if (hasWork) {
                status = new StreamingQueryStatus(
                        hasInput ? "Processing new data" : "No new data but cleaning up state", hasInput, true);
                runTrigger(began, beganNanos);
            } else if (hasEnded) {
                checkpoint();
            }
            boolean isDrained = !job.hasMoreComing() && (!hasWork || trigger == Trigger.Drain.ONCE);
            if (hasEnded || (isDrained && trigger instanceof Trigger.Drain)) {
                return;
            }
            long interval = trigger instanceof Trigger.Every(long millis) ? millis : 0;
            status = new StreamingQueryStatus(
                    hasWork || interval > 0 ? "Waiting for next trigger" : "Waiting for data to arrive",
                    hasInput,
                    false);
            if (isDrained) {
                endIdleLook();
            }
            if (isStopping()) {
                return;
            } else if (interval > 0) {
                pause.until(TimeShift.plus(began - Math.floorMod(began, interval), interval));
            } else if (!hasWork) {
                pause.afterIdleLook(System.nanoTime() - beganNanos);
            }
        }
    }

    private void runTrigger(long began, long beganNanos) throws InterruptedException {
        TriggerJob.Outcome outcome = job.trigger();
        try (TriggerRows rows = outcome.rows()) {
            job.declare();
            spec.sink().accept(rows, new WriteId(id, batchId));
        }
        checkpoint();
        report(new StreamingQueryProgress(
                id,
                runId,
                spec.name(),
                Instant.ofEpochMilli(began),
                batchId++,
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - beganNanos),
                spec.plan().watermark.shown(),
                outcome.sources(),
                outcome.rows().estimatedRows(),
                outcome.lateRows()));
    }

    private boolean hasFolder() {
        return spec.plan().settings.checkpointFolder().isPresent();
    }

    private void checkpoint() throws InterruptedException {
        if (!hasFolder()) {
            return;
        }
        synchronized (this) {
            // A sink that was interrupted may have returned with its work undone.
            if (wasInterrupted || Thread.interrupted()) {
                throw new InterruptedException();
            }
            isCheckpointing = true;
        }
        try {
            job.checkpoint();
        } finally {
            synchronized (this) {
                isCheckpointing = false;
            }
        }
    }

    private synchronized boolean beginLook() {
        looks++;
        return !isStopping;
    }

    private synchronized boolean isStopping() {
        return isStopping;
    }

    private synchronized void endIdleLook() {
        lastIdleLook = looks;
        notifyAll();
    }

    private synchronized void report(StreamingQueryProgress progress) {
        recent.add(progress);
        if (recent.size() > recentLimit) {
            recent.removeFirst();
        }
    }

    @Override
    public UUID id() {
        return id;
    }

    @Override
    public UUID runId() {
        return runId;
    }

    @Override
    public @Nullable String name() {
        return spec.name();
    }

    @Override
    public synchronized boolean isActive() {
        return isActive;
    }

    @Override
    public StreamingQueryStatus status() {
        return status;
    }

    @Override
    public synchronized @Nullable StreamingQueryProgress lastProgress() {
        return recent.peekLast();
    }

    @Override
    public synchronized List<StreamingQueryProgress> recentProgress() {
        return List.copyOf(recent);
    }

    @Override
    public synchronized Optional<MullionException> exception() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void awaitTermination() {
        await(() -> false, Long.MAX_VALUE);
    }

    @Override
    public boolean awaitTermination(long timeoutMillis) {
        return await(() -> false, timeoutMillis);
    }

    @Override
    public synchronized void processAllAvailable() {
        long begun = looks;
        pause.wake();
        await(() -> lastIdleLook > begun, Long.MAX_VALUE);
    }

    /** Waits for the condition or the query's end. */
    @CanIgnoreReturnValue
    private synchronized boolean await(BooleanSupplier condition, long timeoutMillis) {
        if (Thread.currentThread().equals(thread)) {
            throw Condition.UNSUPPORTED_FEATURE.error("A query cannot be waited for from within its own sink.");
        }
        boolean isMet = Waits.until(this, () -> !isActive || condition.getAsBoolean(), timeoutMillis);
        if (!isActive && failure != null) {
            throw failure;
        }
        return isMet;
    }

    @Override
    public void stop() {
        Thread running = askToStop();
        if (!running.equals(Thread.currentThread()) && LargeStack.await(running)) {
            Thread.currentThread().interrupt();
        }
    }

    /** Gives the query's thread, which finishes its trigger if it asks this itself. */
    @CanIgnoreReturnValue
    private synchronized Thread askToStop() {
        Thread running = Objects.requireNonNull(thread);
        if (!isStopping && !isCheckpointing && !running.equals(Thread.currentThread())) {
            wasInterrupted = true;
            running.interrupt();
        }
        isStopping = true;
        return running;
    }

    @Override
    public String explainString(boolean extended) {
        return spec.plan().explain(extended);
    }

    @Override
    public String toString() {
        return "Streaming query " + (spec.name() == null ? id : spec.name());
    }
}
