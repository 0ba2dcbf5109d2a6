package dev.mullion.python.worker;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The workers of this process. A worker is borrowed for one call, or for one run of an iterator function. */
public final class WorkerPool {
    public static final WorkerPool SHARED = new WorkerPool(
            Math.max(32, 4 * Runtime.getRuntime().availableProcessors()),
            Duration.ofSeconds(10),
            Duration.ofMinutes(5),
            Duration.ofMillis(250)); // A new worker would take longer to start.

    /** For how long a function may go on once its results are unwanted. */
    final Duration grace;

    private final int limit;
    private final Duration patience;
    private final Duration idleLife;
    private final Set<Worker> all = new HashSet<>();
    /** Since when each has been idle, the oldest first. */
    private final LinkedHashMap<Worker, Long> idle = new LinkedHashMap<>();

    private boolean isSweeping;

    /** @param patience how long to wait when {@code limit} workers are busy */
    WorkerPool(int limit, Duration patience, Duration idleLife, Duration grace) {
        this.grace = grace;
        this.limit = limit;
        this.patience = patience;
        this.idleLife = idleLife;
    }

    /** Kills the workers of a session, busy or not. */
    public void end(String owner) {
        remove(worker -> worker.launch().owner().equals(owner)).forEach(Worker::kill);
    }

    synchronized Worker borrow(Launch launch) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            // The latest one has the task defined, and leaves the others to expire.
            for (Worker worker : idle.reversed().keySet()) {
                if (worker.launch().equals(launch) && worker.isAlive()) {
                    idle.remove(worker);
                    return worker;
                }
            }
            if (all.size() >= limit && !idle.isEmpty()) {
                Worker oldest = idle.firstEntry().getKey();
                remove(oldest::equals).forEach(Worker::kill);
            }
            if (all.size() < limit) {
                Worker worker = Worker.start(launch);
                all.add(worker);
                return worker;
            }
            awaitOne(deadline - System.nanoTime());
        }
    }

    @SuppressWarnings("WaitNotInLoop") // The caller has the loop.
    private void awaitOne(long nanos) {
        if (nanos <= 0) {
            throw Condition.LIMIT_EXCEEDED
                    .sub("PYTHON_WORKERS")
                    .error("All %d Python workers are busy.", limit)
                    .hint("Each iterator function of a running query takes one for each thread. Lower "
                            + Settings.THREADS + ".");
        }
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the query's thread was interrupted");
        }
    }

    /** Takes back a worker that is idle or dead. */
    synchronized void giveBack(Worker worker) {
        if (worker.isOpen() && all.contains(worker)) {
            idle.put(worker, System.nanoTime());
            sweepLater();
        } else {
            all.remove(worker);
        }
        notifyAll();
    }

    private synchronized List<Worker> remove(Predicate<Worker> which) {
        List<Worker> removed = all.stream().filter(which).toList();
        removed.forEach(all::remove);
        removed.forEach(idle::remove);
        notifyAll();
        return removed;
    }

    private synchronized void sweepLater() {
        if (!isSweeping && !idle.isEmpty()) {
            isSweeping = true;
            long due = idle.firstEntry().getValue() + idleLife.toNanos() - System.nanoTime();
            CompletableFuture.delayedExecutor(due, TimeUnit.NANOSECONDS, Thread::startVirtualThread)
                    .execute(() -> expired().forEach(Worker::kill));
        }
    }

    private synchronized List<Worker> expired() {
        long now = System.nanoTime();
        List<Worker> expired = remove(worker -> now - idle.getOrDefault(worker, now) >= idleLife.toNanos());
        isSweeping = false;
        sweepLater();
        return expired;
    }
}
