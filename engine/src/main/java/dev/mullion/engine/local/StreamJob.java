package dev.mullion.engine.local;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Notices;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * One run of a job that reads streams. Each source has a thread, and takes its batch through the whole graph while it
 * holds the job's lock; so does a timer. Nothing is queued between steps, so a slow step slows the sources, and between
 * two batches the state of all operators belongs to one moment, which is all that a checkpoint needs.
 */
final class StreamJob {
    /** How long a job that is told to stop waits for the batch in hand and its last checkpoint. */
    private static final int SECONDS_TO_SETTLE = 8;

    /** How long it waits before that for its stateful sources to halt. */
    private static final int SECONDS_TO_HALT = 2;

    private final Job job;
    private final StreamGraph graph;
    private final Environment environment;

    /** Fair, so that sources take turns. */
    private final ReentrantLock lock = new ReentrantLock(true);

    /** True if the job has ended, and false if it was told to stop. */
    private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();

    /** Completes when the operators know of a stop without a failure, and the last checkpoint is taken. */
    private final CompletableFuture<Boolean> settled = new CompletableFuture<>();

    private final Queue<Runnable> stopActions = new ConcurrentLinkedQueue<>();
    private final List<Thread> threads = new ArrayList<>();
    private final Clock.Alarm alarm;
    private long alarmTime = Clock.NEVER;
    private long events;

    /** Whether an event was cut short, so that the operators' state belongs to no one moment. */
    private boolean isTorn;

    private boolean settlesItself;
    private boolean hasStarted;
    private volatile boolean isAskedToStop;

    StreamJob(Job job, Environment environment, Consumer<Batch> sink) {
        this.job = job;
        this.environment = environment;
        graph = new StreamGraph(job.root(), environment, sink);
        alarm = environment.clock().alarm(this::ring);
    }

    void run() {
        boolean interrupted = false;
        try {
            start();
            outcome.get();
        } catch (InterruptedException e) {
            interrupted = true;
            cancel();
            outcome.exceptionally(failure -> false).join();
        } catch (ExecutionException | RuntimeException | Error e) {
            outcome.completeExceptionally(e);
        }
        try {
            stop();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        if (interrupted || !outcome.resultNow()) {
            throw new CancellationException("the job was told to stop");
        }
    }

    /** Tells the job to stop, from any thread. */
    void cancel() {
        if (graph.entries().stream().allMatch(entry -> entry.status().stateful == null)) {
            outcome.complete(false);
        } else {
            isAskedToStop = true;
            environment.requestCheckpoint();
            outcome.completeOnTimeout(false, SECONDS_TO_HALT, TimeUnit.SECONDS).isDone();
        }
    }

    void stopIfAsked() {
        if (isAskedToStop) {
            outcome.complete(false);
        }
    }

    boolean hasOutcome() {
        return outcome.isDone();
    }

    private void start() {
        lock.lock();
        try {
            graph.open();
        } finally {
            lock.unlock();
        }
        // A static table that a stream is joined to is read in full first, since restored steps can send rows at once.
        graph.entries().stream().filter(StreamGraph.Entry::isBroadcast).forEach(this::load);
        Checkpointer checkpointer;
        lock.lock();
        try {
            if (outcome.isDone()) {
                return;
            }
            checkpointer = new Checkpointer(this, graph, job, environment.checkpoints());
            hasStarted = true;
        } finally {
            lock.unlock();
        }
        List<StreamGraph.Entry> open = graph.entries().stream()
                .filter(entry -> !entry.isBroadcast() && !entry.vertex().isFinished())
                .toList();
        Checkpoints checkpoints = environment.checkpoints();
        if (checkpoints != null && checkpoints.asked() != null) {
            // A table has no position, so it must be in the first checkpoint as a whole.
            open.stream().filter(entry -> !entry.isStream()).forEach(this::load);
            open = open.stream().filter(StreamGraph.Entry::isStream).toList();
            checkpoints.asked().onReady(checkpointer::takeAsked);
        } else if (checkpointer.isNeeded()) {
            settlesItself = checkpoints != null;
            outcome.whenComplete((ended, failure) -> checkpointer.wake()).isDone();
            threads.add(LocalRunner.threads("mullion-checkpoints-").start(() -> checkpoint(checkpointer)));
        }
        ring();
        open.forEach(entry -> threads.add(LocalRunner.threads("mullion-source-").start(() -> pump(entry))));
    }

    private void load(StreamGraph.Entry table) {
        graph.entries().forEach(entry -> entry.status().hold());
        pump(table);
        graph.entries().forEach(entry -> entry.status().release());
    }

    private void pump(StreamGraph.Entry entry) {
        try {
            Feed feed = new Feed(this, environment, entry);
            if (entry.node() instanceof Node.Listen listen) {
                listen.source().run(feed);
            } else {
                new LocalJob(environment).run(entry.node(), feed::emit);
            }
            inGraph(() -> entry.vertex().end(0));
        } catch (InterruptedException | RuntimeException | Error e) {
            outcome.completeExceptionally(e);
        }
    }

    /** The last checkpoint is taken on this thread, where no second interrupt of the caller can spoil it. */
    private void checkpoint(Checkpointer checkpointer) {
        try {
            checkpointer.run();
            lock.lock();
            try {
                if (settlesItself && !isTorn && !outcome.isCompletedExceptionally()) {
                    graph.operators().forEach(Operator::stop);
                    checkpointer.takeLast();
                }
            } finally {
                lock.unlock();
            }
            settled.complete(true);
        } catch (InterruptedException e) {
            settled.complete(false);
        } catch (RuntimeException | Error e) {
            outcome.completeExceptionally(e);
            settled.completeExceptionally(e);
        }
    }

    private void ring() {
        whilePaused(() -> {
            alarmTime = Clock.NEVER;
            runTimers();
        });
    }

    private void runTimers() {
        if (nextTimer() != Clock.NEVER && graph.onTime(environment.clock().millis())) {
            events++;
        }
    }

    /** Timers wait until the operators have their state. */
    private long nextTimer() {
        return hasStarted ? graph.nextTimer() : Clock.NEVER;
    }

    /** How many things have happened in this run. It needs the job's lock. */
    long events() {
        return events;
    }

    /** Runs the event, and the timers that are due before and after it. Any failure stops the job, whoever called. */
    void inGraph(Runnable event) {
        boolean ran = whilePaused(() -> {
            runTimers();
            events++;
            event.run();
            runTimers();
        });
        if (!ran) {
            throw new CancellationException("the job has stopped");
        }
    }

    /** Runs the action while nothing else is in the graph. It gives false if the job has stopped, or does so for that. */
    @CanIgnoreReturnValue
    boolean whilePaused(Runnable action) {
        lock.lock();
        try {
            if (outcome.isDone()) {
                return false;
            }
            action.run();
            long next = nextTimer();
            if (next < alarmTime) {
                alarmTime = next;
                alarm.set(next);
            }
            if (graph.isFinished()) {
                outcome.complete(true);
            }
            return true;
        } catch (RuntimeException | Error e) {
            isTorn = true;
            if (!outcome.completeExceptionally(e)
                    && settlesItself
                    && !Thread.currentThread().isInterrupted()) {
                settled.completeExceptionally(e); // The job was stopping, and will now lack its last checkpoint.
            }
            return false;
        } finally {
            lock.unlock();
        }
    }

    void onStop(Runnable action) {
        stopActions.add(action);
        if (outcome.isDone() && stopActions.remove(action)) {
            action.run();
        }
    }

    /** Ends the sources and closes the operators, all of them whatever fails, and throws the job's first failure. */
    private void stop() {
        List<Throwable> failures = new ArrayList<>();
        if (outcome.isCancelled()) {
            failures.add(new CancellationException("a source was cancelled"));
        } else if (outcome.isCompletedExceptionally()) {
            failures.add(outcome.exceptionNow());
        } else if (settlesItself) {
            awaitSettled(failures);
        }
        failures.replaceAll(failure -> failure instanceof InterruptedException
                ? new CancellationException("a source was interrupted")
                : failure);
        for (Runnable action = stopActions.poll(); action != null; action = stopActions.poll()) {
            attempt(action, failures);
        }
        threads.forEach(Thread::interrupt);
        alarm.close();
        threads.forEach(StreamJob::join);
        lock.lock();
        try {
            if (failures.isEmpty() && environment.checkpoints() == null) {
                graph.operators().forEach(operator -> attempt(operator::stop, failures));
            }
            graph.operators().forEach(operator -> attempt(operator::close, failures));
        } finally {
            lock.unlock();
        }
        OrderedRun.rethrow(failures.isEmpty() ? null : failures.getFirst());
    }

    /** A job that has ended waits for its last commit until it is interrupted, and a stopping one for a while. */
    private void awaitSettled(List<Throwable> failures) {
        try {
            if (outcome.resultNow()) {
                settled.get();
            } else if (!settled.completeOnTimeout(false, SECONDS_TO_SETTLE, TimeUnit.SECONDS)
                    .join()) {
                Notices.tell(
                        "No last checkpoint could be taken within %d seconds. The job will resume from the one before.",
                        SECONDS_TO_SETTLE);
            }
        } catch (InterruptedException e) {
            failures.add(e);
            Thread.currentThread().interrupt();
        } catch (ExecutionException | CompletionException e) {
            failures.add(requireNonNull(e.getCause()));
        } catch (CancellationException e) {
            failures.add(e);
        }
    }

    private static void attempt(Runnable action, List<Throwable> failures) {
        try {
            action.run();
        } catch (RuntimeException e) {
            failures.add(e);
        }
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt(); // Asked again to stop: wait no longer.
        }
    }
}
