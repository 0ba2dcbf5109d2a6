package dev.mullion.engine.batch;

import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Lets threads run parts at the same time while the sink sees them one after the other. The earliest unfinished part,
 * the head, writes straight through, and later ones are held back. A failure takes its turn as rows do, so the error
 * that a user sees does not depend on timing, and one beyond a LIMIT is never seen.
 */
public final class OrderedRun {
    /** With this many rows or {@code maxHeldBytes} held back, parts other than the head wait. */
    private static final long MAX_HELD_ROWS = 1 << 20;

    private static final class Progress {
        final Queue<Batch> held = new ArrayDeque<>();
        boolean finished;

        @Nullable
        Throwable failure;
    }

    private final List<Part> parts;
    private final Part.Sink sink;
    private final long maxHeldBytes;
    private final List<Progress> started = new ArrayList<>();
    private final List<Thread> helpers = new ArrayList<>();
    private int head;
    private long heldRows;
    private long heldBytes;

    /** Whether a thread is calling the sink, which it does without the lock. */
    private boolean delivering;

    /** No part from here on is wanted. */
    private volatile int end;

    private volatile boolean cancelled;

    private @Nullable Throwable failure;

    OrderedRun(List<Part> parts, Part.Sink sink, long maxHeldBytes) {
        this.maxHeldBytes = maxHeldBytes;
        this.parts = parts;
        this.sink = sink;
        end = parts.size();
    }

    /** Runs parts until none is left. */
    void work() {
        for (int claimed = claim(); claimed >= 0; claimed = claim()) {
            int index = claimed;
            Throwable thrown = null;
            try {
                parts.get(index).run(sinkOf(index));
            } catch (RuntimeException | Error e) {
                thrown = e;
            }
            finish(index, thrown);
            deliver();
        }
    }

    /** As {@link #work}, on a borrowed thread, which {@link #cancel} may interrupt until this returns. */
    void help() {
        synchronized (helpers) {
            helpers.add(Thread.currentThread());
        }
        work();
        synchronized (helpers) {
            helpers.remove(Thread.currentThread());
            if (cancelled) {
                Thread.interrupted();
            }
        }
    }

    /** Makes each part fail when it next checks whether it is wanted, and wakes those that wait in a program's code. */
    void cancel() {
        synchronized (helpers) {
            cancelled = true;
            helpers.forEach(Thread::interrupt);
        }
    }

    synchronized void rethrow() {
        rethrow(failure);
    }

    public static void rethrow(@Nullable Throwable failure) {
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure instanceof Error error) {
            throw error;
        }
    }

    private synchronized int claim() {
        if (started.size() >= end) {
            return -1;
        }
        started.add(new Progress());
        return started.size() - 1;
    }

    private Part.Sink sinkOf(int index) {
        return new Part.Sink() {
            @Override
            public boolean accept(Batch batch) {
                boolean wanted = hold(index, batch);
                deliver();
                return wanted;
            }

            @Override
            public void checkWanted() {
                if (cancelled || index >= end) {
                    throw new CancellationException("the job's rows are no longer wanted");
                }
                sink.checkWanted();
            }
        };
    }

    private synchronized boolean hold(int index, Batch batch) {
        while (index < end
                && (heldRows >= MAX_HELD_ROWS || heldBytes >= maxHeldBytes)
                && (index != head || delivering)) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                stop(new CancellationException("the query's thread was interrupted"));
            }
        }
        if (index < end) {
            started.get(index).held.add(batch);
            heldRows += batch.size();
            heldBytes += BatchSizes.retained(batch);
        }
        return index < end;
    }

    private synchronized void finish(int index, @Nullable Throwable thrown) {
        started.get(index).finished = true;
        started.get(index).failure = thrown;
        if (thrown != null) {
            end = Math.min(end, index + 1);
            notifyAll();
        }
    }

    /** Gives the sink all that is next in order, unless another thread is doing so. */
    private void deliver() {
        for (Batch batch = next(false); batch != null; batch = next(true)) {
            try {
                if (!sink.accept(batch)) {
                    stop(null);
                }
            } catch (RuntimeException | Error e) {
                stop(e);
            }
        }
    }

    private synchronized @Nullable Batch next(boolean isDeliverer) {
        if (delivering && !isDeliverer) {
            return null;
        }
        Batch batch = null;
        while (batch == null && head < Math.min(end, started.size())) {
            Progress progress = started.get(head);
            batch = progress.held.poll();
            if (batch != null) {
                heldRows -= batch.size();
                heldBytes -= BatchSizes.retained(batch);
            } else if (!progress.finished) {
                break;
            } else if (progress.failure != null) {
                stop(progress.failure);
            } else {
                head++;
            }
        }
        delivering = batch != null;
        notifyAll();
        return batch;
    }

    private synchronized void stop(@Nullable Throwable cause) {
        failure = failure == null ? cause : failure;
        end = 0;
        notifyAll();
    }
}
