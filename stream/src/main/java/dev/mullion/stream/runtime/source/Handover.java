package dev.mullion.stream.runtime.source;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.runtime.BatchBuilder;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.object.Copier;
import dev.mullion.stream.watermark.Watermark;
import java.util.concurrent.CancellationException;

/**
 * Turns elements that come one at a time into batches. A second thread passes on whatever has gathered as soon as it is
 * free, so a lone element does not wait, and under load the batches are full. The source waits while one is full.
 */
final class Handover<T> implements SourceFunction.SourceContext<T>, AutoCloseable {
    private final SourceOutput output;
    private final int batchSize;
    private final Object checkpointLock = new Object();
    private final Copier copier = new Copier();
    private final BatchBuilder gathered = new BatchBuilder();
    private final Thread carrier;
    private final Runnable leaveClock;
    private long watermark = Operator.NO_WATERMARK;
    private int steps;
    private boolean carrying;
    private boolean stopped;

    Handover(SourceOutput output) {
        this.output = output;
        batchSize = output.batchSize();
        carrier = LocalRunner.threads("mullion-handover-").unstarted(this::carry);
        carrier.start();
        leaveClock = output.clock().beforeEachMove(this::settle);
        output.onStop(this::stop);
    }

    @Override
    public void collect(T element) {
        collectWithTimestamp(element, Elements.NO_TIMESTAMP);
    }

    @Override
    public synchronized void collectWithTimestamp(T element, long timestamp) {
        awaitRoom();
        gathered.add(copier.copy(element), timestamp);
    }

    @Override
    public synchronized void emitWatermark(Watermark mark) {
        awaitRoom();
        if (mark.getTimestamp() > watermark) {
            watermark = mark.getTimestamp();
            gathered.step(watermark);
            steps++;
        }
    }

    @Override
    public void markAsTemporarilyIdle() {
        settle();
        output.markIdle();
    }

    @Override
    public Object getCheckpointLock() {
        return checkpointLock;
    }

    /** Waits until the job has dealt with all that was collected, or gives false if it has stopped. */
    @CanIgnoreReturnValue
    synchronized boolean settle() {
        if (Thread.currentThread() == carrier) {
            throw movedByOperator();
        }
        while (!stopped && (carrying || !gathered.isEmpty())) {
            await();
        }
        return !stopped;
    }

    /** Passes the rest on, and ends the second thread. */
    @Override
    public void close() throws InterruptedException {
        try {
            settle();
        } finally {
            leaveClock.run();
            stop();
            Thread.interrupted(); // The job interrupts a source that it stops, and then waits for this thread alone.
            carrier.join();
        }
    }

    static IllegalStateException movedByOperator() {
        return new IllegalStateException("An operator cannot move the clock. Move it in a source or in the test.");
    }

    private void awaitRoom() {
        while (!stopped && (gathered.size() == batchSize || steps == batchSize)) {
            await();
        }
        if (stopped) {
            throw new CancellationException("the job has stopped");
        }
        if (!carrying && gathered.isEmpty()) {
            notifyAll();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private void await() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the source's thread was interrupted");
        }
    }

    private synchronized void stop() {
        stopped = true;
        notifyAll();
        carrier.interrupt();
    }

    private void carry() {
        try {
            while (true) {
                output.emit(take());
            }
        } catch (CancellationException e) {
            stop(); // The job knows why.
        }
    }

    private synchronized Batch take() {
        carrying = false;
        notifyAll();
        while (gathered.isEmpty()) {
            await();
        }
        carrying = true;
        steps = 0;
        notifyAll();
        return gathered.build();
    }
}
