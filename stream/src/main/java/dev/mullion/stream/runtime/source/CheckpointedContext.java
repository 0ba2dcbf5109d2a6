package dev.mullion.stream.runtime.source;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.source.StatefulSource;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.runtime.FunctionLife;
import dev.mullion.stream.watermark.Watermark;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/** The context of a source that takes part in checkpoints. Whoever holds its checkpoint lock has halted it. */
final class CheckpointedContext<T> implements SourceFunction.SourceContext<T>, StatefulSource {
    private final Handover<T> handover;
    private final FunctionLife life;
    /** A monitor is not fair, so a busy source could keep a checkpoint or a stop waiting. It steps aside at this gate. */
    private final ReentrantLock gate = new ReentrantLock(true);

    private volatile boolean hasEnded;

    CheckpointedContext(Handover<T> handover, FunctionLife life) {
        this.handover = handover;
        this.life = life;
    }

    /** Returns when no checkpoint uses the function any more, so that it may be closed. */
    void run(SourceFunction<T> function) throws Exception {
        try {
            function.run(this);
        } finally {
            hasEnded = true;
            synchronized (getCheckpointLock()) {
                handover.settle();
            }
        }
    }

    @Override
    public void whileHalted(long number, Consumer<List<Batch>> keep, Runnable checkpoint) {
        gate.lock();
        try {
            synchronized (getCheckpointLock()) {
                if (handover.settle() && !hasEnded) {
                    List<Batch> state = life.snapshot(number, 1);
                    // A function that has thrown while it held the lock may have counted an element that it never gave.
                    if (!hasEnded) {
                        keep.accept(state);
                    }
                }
                checkpoint.run();
            }
        } finally {
            gate.unlock();
        }
    }

    @Override
    public void onComplete(long number) {
        synchronized (getCheckpointLock()) {
            if (!hasEnded) {
                life.notifyComplete(number);
            }
        }
    }

    @Override
    public void collect(T element) {
        synchronized (getCheckpointLock()) {
            handover.collect(element);
        }
    }

    @Override
    public void collectWithTimestamp(T element, long timestamp) {
        synchronized (getCheckpointLock()) {
            handover.collectWithTimestamp(element, timestamp);
        }
    }

    @Override
    public void emitWatermark(Watermark watermark) {
        synchronized (getCheckpointLock()) {
            handover.emitWatermark(watermark);
        }
    }

    @Override
    public void markAsTemporarilyIdle() {
        handover.markAsTemporarilyIdle();
    }

    @Override
    public Object getCheckpointLock() {
        Object lock = handover.getCheckpointLock();
        if (gate.isLocked() && !Thread.holdsLock(lock)) {
            gate.lock();
            try {
                return lock;
            } finally {
                gate.unlock();
            }
        }
        return lock;
    }
}
