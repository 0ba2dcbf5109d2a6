package dev.mullion.engine.batch;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An executor whose threads stay awake for a moment after each task. A stream forks for every batch, and waking a
 * sleeping thread takes about as long as its share of the work.
 */
public final class Lingering implements Executor {
    private static final long NANOS = 400_000;

    private final Executor sleeping;
    private final Semaphore awake = new Semaphore(0);
    private final Queue<Runnable> handed = new ConcurrentLinkedQueue<>();

    public Lingering(Executor sleeping) {
        this.sleeping = sleeping;
    }

    /** Stays awake until the condition holds, but only for a moment. Threads that have work get the core meanwhile. */
    @SuppressWarnings("ThreadPriorityCheck") // Nothing depends on the yield but speed.
    static void until(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean() && System.nanoTime() - start < NANOS) {
            Thread.yield();
        }
    }

    @Override
    public void execute(Runnable task) {
        if (awake.tryAcquire()) {
            handed.add(task);
        } else {
            sleeping.execute(() -> {
                for (Runnable next = task; next != null; next = awaitTask()) {
                    next.run();
                }
            });
        }
    }

    private @Nullable Runnable awaitTask() {
        awake.release();
        Runnable task;
        do {
            until(() -> !handed.isEmpty());
            task = handed.poll();
        } while (task == null && !awake.tryAcquire()); // Without a permit to take back, a task is on its way.
        return task;
    }
}
