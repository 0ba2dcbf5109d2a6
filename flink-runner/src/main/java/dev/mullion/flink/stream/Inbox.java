package dev.mullion.flink.stream;

import dev.mullion.engine.stream.Feed;
import dev.mullion.engine.stream.SourceStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** Hands the events of a source's own thread to the thread of its task. A full inbox makes the source wait. */
final class Inbox implements Feed.Door {
    private static final int CAPACITY = 8;

    private final BlockingQueue<Runnable> events = new ArrayBlockingQueue<>(CAPACITY);
    private final List<Runnable> stopActions = new ArrayList<>();
    private CompletableFuture<Boolean> arrival = new CompletableFuture<>();
    private volatile boolean isClosed;

    @Override
    public void enter(SourceStatus source, Runnable event) {
        source.hold();
        put(() -> {
            event.run();
            source.release();
        });
    }

    void put(Runnable event) {
        try {
            if (!isClosed) {
                events.put(event);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the source was interrupted");
        }
        if (isClosed) {
            throw new CancellationException("the job has stopped");
        }
        wake();
    }

    @Override
    public void onStop(Runnable action) {
        synchronized (this) {
            if (!isClosed) {
                stopActions.add(action);
                return;
            }
        }
        action.run();
    }

    /** Waits for the next event. */
    Runnable take() {
        try {
            return events.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the task was interrupted");
        }
    }

    /** Completes with true when there is an event, and with false when the inbox is closed. */
    synchronized CompletableFuture<Boolean> arrival() {
        if (isClosed || !events.isEmpty()) {
            return CompletableFuture.completedFuture(!isClosed);
        }
        if (arrival.isDone()) {
            arrival = new CompletableFuture<>();
        }
        return arrival;
    }

    boolean isClosed() {
        return isClosed;
    }

    /** Takes no more events, and tells the source to stop. */
    void close() {
        List<Runnable> actions;
        synchronized (this) {
            isClosed = true;
            actions = List.copyOf(stopActions);
            stopActions.clear();
        }
        events.clear();
        wake();
        actions.forEach(Runnable::run);
    }

    private synchronized void wake() {
        if (isClosed || !events.isEmpty()) { // The task may have taken the event already.
            arrival.complete(!isClosed);
        }
    }
}
