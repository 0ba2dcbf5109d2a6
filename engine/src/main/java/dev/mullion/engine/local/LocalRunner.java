package dev.mullion.engine.local;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.memory.MemoryBudget;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.batch.BatchJob;
import dev.mullion.engine.batch.Environment;
import dev.mullion.engine.checkpoint.AskedCheckpoints;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobProgress;
import dev.mullion.engine.job.Runner;
import dev.mullion.engine.stream.StreamNodes;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;

/** Runs jobs in this process, on the caller's thread and as many more as their settings allow. */
public final class LocalRunner implements Runner {
    /** Deep expressions and long chains of operators recurse, so workers get a large stack. Only its used pages cost memory. */
    private static final long STACK_BYTES = 64L << 20;

    private final ThreadFactory factory = threads("mullion-worker-").factory();
    private final Queue<Thread> started = new ConcurrentLinkedQueue<>();
    private final ExecutorService workers = Executors.newCachedThreadPool(this::newWorker);
    private final MemoryBudget budget = new MemoryBudget();
    private final Clock clock;

    public LocalRunner() {
        this(Clock.system());
    }

    public LocalRunner(Clock clock) {
        this.clock = clock;
    }

    public Clock clock() {
        return clock;
    }

    /** Makes threads that may run any part of a job. */
    public static Thread.Builder threads(String prefix) {
        return Thread.ofPlatform().name(prefix, 1).stackSize(STACK_BYTES).daemon();
    }

    @Override
    public void run(Job job, Consumer<Batch> sink, JobProgress progress) {
        boolean isStream = new StreamNodes().contains(job.root());
        try (MemoryAccount memory = budget.open(job.settings());
                Checkpoints checkpoints = isStream ? Checkpoints.of(job.settings()) : null) {
            Environment environment = new Environment(job.settings(), workers, clock, memory, progress);
            if (isStream) {
                StreamJob stream = new StreamJob(job, environment, checkpoints, sink);
                try (ExitHook ignored = checkpoints == null ? null : new ExitHook(stream::cancel)) {
                    stream.run();
                }
            } else {
                new BatchJob(environment).run(job.root(), sink);
            }
        }
    }

    @Override
    public void run(Job job, Consumer<Batch> sink, JobProgress progress, AskedCheckpoints checkpoints) {
        try (MemoryAccount memory = budget.open(job.settings())) {
            Environment environment = new Environment(job.settings(), workers, clock, memory, progress);
            new StreamJob(job, environment, Checkpoints.of(checkpoints), sink).run();
        }
    }

    @Override
    public MemoryBudget budget() {
        return budget;
    }

    @Override
    public void close() {
        workers.close();
        budget.close();
        try {
            for (Thread worker : started) {
                worker.join(); // A pool counts as ended a moment before its threads have.
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Thread newWorker(Runnable work) {
        started.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread worker = factory.newThread(work);
        started.add(worker);
        return worker;
    }
}
