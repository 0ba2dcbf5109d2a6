package dev.mullion.stream;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.Batch;
import dev.mullion.stream.runtime.Elements;
import java.util.ArrayDeque;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Carries a stream's elements to the thread that iterates over them. The job waits while many are unread. */
final class CollectedElements<T> implements CloseableIterator<T> {
    private static final int MAX_UNREAD = 1 << 14;

    private final Queue<Batch> unread = new ArrayDeque<>();
    private int unreadElements;
    private boolean hasEnded;
    private boolean isClosed;
    private @Nullable Throwable failure;
    private @Nullable JobClient job;

    private Object[] elements = {};
    private int position;
    private int size;

    synchronized void put(Batch batch) {
        try {
            while (unreadElements >= MAX_UNREAD && !isClosed) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the job was told to stop");
        }
        if (!isClosed && batch.size() > 0) {
            unread.add(batch);
            unreadElements += batch.size();
            notifyAll();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is passed on by end.
    void follow(JobClient started) {
        job = started;
        started.getJobExecutionResult()
                .whenComplete((result, thrown) -> end(thrown == null ? null : thrown.getCause()));
    }

    private synchronized void end(@Nullable Throwable thrown) {
        hasEnded = true;
        failure = thrown;
        notifyAll();
    }

    /** Throws the job's failure, after the elements that came before it. */
    @Override
    public boolean hasNext() {
        try {
            return position < size || takeBatch();
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new CancellationException("the collecting thread was interrupted");
        }
    }

    private synchronized boolean takeBatch() throws InterruptedException {
        while (unread.isEmpty() && !hasEnded && !isClosed) {
            wait();
        }
        Batch batch = unread.poll();
        if (batch == null) {
            if (failure instanceof Error error && !isClosed) {
                throw error;
            }
            if (failure instanceof RuntimeException exception && !isClosed) {
                throw exception;
            }
            return false;
        }
        unreadElements -= batch.size();
        notifyAll();
        elements = Elements.objects(batch, Elements.VALUES);
        position = 0;
        size = batch.size();
        return true;
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return Elements.cast(elements[position++]);
    }

    @Override
    public void close() {
        synchronized (this) {
            isClosed = true;
            unread.clear();
            notifyAll();
        }
        requireNonNull(job).cancel().join();
    }
}
