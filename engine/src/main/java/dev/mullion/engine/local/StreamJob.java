package dev.mullion.engine.local;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.SourceOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One run of a job that reads streams. Each source has a thread, and takes its batch through the whole graph while it
 * holds the job's lock; so does a timer. Nothing is queued between steps, so a slow step slows the sources, and between
 * two batches the state of all operators belongs to one moment.
 */
final class StreamJob {
    private final StreamGraph graph;
    private final Environment environment;

    /** Fair, so that sources take turns. */
    private final ReentrantLock lock = new ReentrantLock(true);

    private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    private final Queue<Runnable> stopActions = new ConcurrentLinkedQueue<>();
    private final List<Thread> threads = new ArrayList<>();
    private final Clock.Alarm alarm;
    private long alarmTime = Clock.NEVER;

    StreamJob(StreamGraph graph, Environment environment) {
        this.graph = graph;
        this.environment = environment;
        alarm = environment.clock().alarm(this::ring);
    }

    void run() {
        try {
            lock.lock();
            try {
                graph.open();
            } finally {
                lock.unlock();
            }
            // A static table that a stream is joined to is read in full before the first of the stream's rows.
            graph.entries().stream().filter(StreamGraph.Entry::isBroadcast).forEach(this::load);
            for (StreamGraph.Entry entry : graph.entries()) {
                if (!entry.isBroadcast()) {
                    threads.add(LocalRunner.threads("mullion-source-").start(() -> pump(entry)));
                }
            }
            ring();
            outcome.get();
        } catch (InterruptedException e) {
            outcome.completeExceptionally(e);
            stop();
            Thread.currentThread().interrupt();
            throw new CancellationException("the job's thread was interrupted");
        } catch (ExecutionException | RuntimeException | Error e) {
            outcome.completeExceptionally(e);
        }
        stop();
    }

    private void load(StreamGraph.Entry table) {
        graph.entries().forEach(entry -> entry.held().begin());
        pump(table);
        graph.entries().forEach(entry -> entry.held().end());
    }

    private void pump(StreamGraph.Entry entry) {
        Vertex vertex = entry.vertex();
        try {
            Feed feed = new Feed(vertex, entry.held());
            if (entry.node() instanceof Node.Listen listen) {
                listen.source().run(feed);
            } else {
                new LocalJob(environment).run(entry.node(), feed::emit);
            }
            inGraph(() -> vertex.end(0));
        } catch (InterruptedException | RuntimeException | Error e) {
            outcome.completeExceptionally(e);
        }
    }

    private void ring() {
        try {
            inGraph(() -> alarmTime = Clock.NEVER);
        } catch (CancellationException stopped) {
            // The reason is in the outcome.
        }
    }

    private void runTimers() {
        if (graph.nextTimer() != Clock.NEVER) {
            graph.onTime(environment.clock().millis());
        }
    }

    /** Runs the event, and the timers that are due before and after it. Any failure stops the job, whoever called. */
    private void inGraph(Runnable event) {
        lock.lock();
        try {
            if (!outcome.isDone()) {
                runTimers();
                event.run();
                runTimers();
                long next = graph.nextTimer();
                if (next < alarmTime) {
                    alarmTime = next;
                    alarm.set(next);
                }
                if (graph.isFinished()) {
                    outcome.complete(true);
                }
                return;
            }
        } catch (RuntimeException | Error e) {
            outcome.completeExceptionally(e);
        } finally {
            lock.unlock();
        }
        throw new CancellationException("the job has stopped");
    }

    /** Ends the sources and closes the operators, all of them whatever fails, and throws the job's first failure. */
    private void stop() {
        List<Throwable> failures = new ArrayList<>();
        if (outcome.isCompletedExceptionally() && outcome.state() == Future.State.FAILED) {
            failures.add(outcome.exceptionNow());
        } else if (outcome.isCancelled()) {
            failures.add(new CancellationException("a source was cancelled"));
        }
        failures.removeIf(InterruptedException.class::isInstance);
        for (Runnable action = stopActions.poll(); action != null; action = stopActions.poll()) {
            attempt(action, failures);
        }
        threads.forEach(Thread::interrupt);
        alarm.close();
        threads.forEach(StreamJob::join);
        lock.lock();
        try {
            if (failures.isEmpty()) {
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

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt(); // Asked again to stop: wait no longer.
        }
    }

    private final class Feed implements SourceOutput {
        private final Vertex vertex;
        private final HeldTime held;

        Feed(Vertex vertex, HeldTime held) {
            this.vertex = vertex;
            this.held = held;
        }

        @Override
        public int batchSize() {
            return environment.batchSize();
        }

        @Override
        public Clock clock() {
            return environment.clock();
        }

        @Override
        public void emit(Batch batch) {
            held.begin();
            try {
                inGraph(() -> vertex.receive(0, batch));
            } finally {
                held.end();
            }
        }

        @Override
        public void read(List<Piece> pieces) {
            new LocalJob(environment).run(new Node.Read(pieces), this::emit);
        }

        @Override
        public void markIdle() {
            inGraph(() -> vertex.idle(0));
        }

        @Override
        public void onStop(Runnable action) {
            stopActions.add(action);
            if (outcome.isDone() && stopActions.remove(action)) {
                action.run();
            }
        }
    }
}
