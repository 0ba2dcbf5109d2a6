package dev.mullion.engine.local;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.batch.Environment;
import dev.mullion.engine.batch.OrderedRun;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.stream.Feed;
import dev.mullion.engine.stream.Host;
import dev.mullion.engine.stream.SourceStatus;
import dev.mullion.engine.stream.StreamGraph;
import dev.mullion.engine.stream.Vertex;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job that reads streams. Each source has a thread, and takes its batch through the whole graph while it
 * holds the job's lock; so does a timer. Nothing is queued between steps, so a slow step slows the sources, and between
 * two batches the state of all operators belongs to one moment, which is all that a checkpoint needs.
 */
final class StreamJob implements Feed.Door {
    private final Job job;
    private final Host host;
    private final Vertex result;
    private final StreamGraph graph;
    private final Environment environment;
    private final @Nullable Checkpoints checkpoints;

    /** Fair, so that sources take turns. */
    private final ReentrantLock lock = new ReentrantLock(true);

    private final Outcome outcome = new Outcome();

    private final Queue<Runnable> stopActions = new ConcurrentLinkedQueue<>();
    private final List<Thread> threads = new ArrayList<>();
    private final Clock.Alarm alarm;
    private long alarmTime = Clock.NEVER;
    private long events;

    private boolean hasStarted;
    private boolean wasInterrupted;

    StreamJob(Job job, Environment environment, @Nullable Checkpoints checkpoints, Consumer<Batch> sink) {
        this.checkpoints = checkpoints;
        this.job = job;
        this.environment = environment;
        host = new LocalHost(environment, checkpoints);
        result = new Vertex(1) {
            @Override
            protected void process(int channel, Batch batch) {
                if (batch.size() > 0 || !batch.steps().isEmpty()) {
                    sink.accept(batch);
                }
            }
        };
        graph = new StreamGraph(host);
        graph.read(job.root(), result);
        alarm = environment.clock().alarm(this::ring);
    }

    void run() {
        try {
            start();
            outcome.await();
        } catch (InterruptedException e) {
            wasInterrupted = true;
            cancel();
            outcome.awaitUninterruptibly();
        } catch (ExecutionException | RuntimeException | Error e) {
            outcome.fail(e);
        }
        boolean isCancelled = wasInterrupted;
        try {
            stop();
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
        if (isCancelled || !outcome.hasEnded()) {
            throw new CancellationException("the job was told to stop");
        }
    }

    /** Tells the job to stop, from any thread. */
    void cancel() {
        if (graph.entries().stream().allMatch(entry -> entry.status().stateful() == null)) {
            outcome.stop();
        } else {
            outcome.askToStop();
            host.requestCheckpoint();
        }
    }

    Outcome outcome() {
        return outcome;
    }

    /** Whether all rows have come through. */
    boolean isFinished() {
        return result.isFinished();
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
            if (outcome.isDecided()) {
                return;
            }
            checkpointer = new Checkpointer(
                    this, graph, job, checkpoints, environment.progress().meters());
            hasStarted = true;
        } finally {
            lock.unlock();
        }
        List<StreamGraph.Entry> open = graph.entries().stream()
                .filter(entry -> !entry.isBroadcast() && !entry.vertex().isFinished())
                .toList();
        if (checkpoints != null && checkpoints.asked() != null) {
            // A table has no position, so it must be in the first checkpoint as a whole.
            open.stream().filter(entry -> !entry.isStream()).forEach(this::load);
            open = open.stream().filter(StreamGraph.Entry::isStream).toList();
            checkpoints.asked().onReady(checkpointer::takeAsked);
        } else if (checkpointer.isNeeded()) {
            if (checkpoints != null) {
                outcome.requireSettling();
            }
            outcome.whenDecided(checkpointer::wake);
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
            new Feed(this, host, entry).run();
        } catch (InterruptedException | RuntimeException | Error e) {
            outcome.fail(e);
        }
    }

    /** The last checkpoint is taken on this thread, where no second interrupt of the caller can spoil it. */
    private void checkpoint(Checkpointer checkpointer) {
        try {
            checkpointer.run();
            lock.lock();
            try {
                if (outcome.maySettle()) {
                    graph.operators().forEach(Operator::stop);
                    checkpointer.takeLast();
                }
            } finally {
                lock.unlock();
            }
            outcome.settle();
        } catch (InterruptedException | RuntimeException | Error e) {
            outcome.failToSettle(e);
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
    @Override
    public void enter(SourceStatus source, Runnable event) {
        source.hold();
        boolean ran = whilePaused(() -> {
            runTimers();
            events++;
            event.run();
            runTimers();
        });
        source.release();
        if (!ran) {
            throw new CancellationException("the job has stopped");
        }
    }

    /** Runs the action while nothing else is in the graph. It gives false if the job has stopped, or does so for that. */
    @CanIgnoreReturnValue
    boolean whilePaused(Runnable action) {
        lock.lock();
        try {
            if (outcome.isDecided()) {
                return false;
            }
            action.run();
            long next = nextTimer();
            if (next < alarmTime) {
                alarmTime = next;
                alarm.set(next);
            }
            if (isFinished()) {
                outcome.end();
            }
            return true;
        } catch (RuntimeException | Error e) {
            outcome.tear(e);
            return false;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void onStop(Runnable action) {
        stopActions.add(action);
        if (outcome.isDecided() && stopActions.remove(action)) {
            action.run();
        }
    }

    /** Ends the sources and closes the operators, all of them whatever fails, and throws the job's first failure. */
    private void stop() {
        List<Throwable> failures = new ArrayList<>();
        outcome.awaitFailure().ifPresent(failures::add);
        for (Runnable action = stopActions.poll(); action != null; action = stopActions.poll()) {
            attempt(action, failures);
        }
        threads.forEach(Thread::interrupt);
        alarm.close();
        threads.forEach(this::join);
        lock.lock();
        try {
            if (failures.isEmpty() && checkpoints == null) {
                graph.operators().forEach(operator -> attempt(operator::stop, failures));
            }
            graph.operators().forEach(operator -> attempt(operator::close, failures));
        } finally {
            lock.unlock();
        }
        OrderedRun.rethrow(failures.isEmpty() ? null : failures.getFirst());
    }

    private static void attempt(Runnable action, List<Throwable> failures) {
        try {
            action.run();
        } catch (RuntimeException e) {
            failures.add(e);
        }
    }

    /** A thread that is left could take a checkpoint of closed operators, so only a second interrupt ends the wait. */
    private void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            } else {
                wasInterrupted = true;
                join(thread);
            }
        }
    }
}
