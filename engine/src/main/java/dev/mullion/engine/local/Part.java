package dev.mullion.engine.local;

import dev.mullion.columns.vector.Batch;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;

/** The work that produces one part of a node's rows. It runs once, on one thread. */
interface Part {
    /** Takes batches in order. */
    interface Sink {
        /** Returns whether more rows are wanted. */
        boolean accept(Batch batch);

        /**
         * Throws a {@link CancellationException} if the part should give up. A part may go a long way without a row for
         * the sink, so it asks between batches. Any thread may call this.
         */
        default void checkWanted() {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("the job's thread was interrupted");
            }
        }

        /** A sink that gives its batches to {@code earlier}, and is wanted for as long as this one is. */
        default Sink behind(Predicate<Batch> earlier) {
            Sink last = this;
            return new Sink() {
                @Override
                public boolean accept(Batch batch) {
                    return earlier.test(batch);
                }

                @Override
                public void checkWanted() {
                    last.checkWanted();
                }
            };
        }
    }

    void run(Sink sink);

    /** Replays rows that exist already, and lets go of each batch as it passes. */
    static Part draining(Queue<Batch> batches) {
        return sink -> {
            Batch batch = batches.poll();
            while (batch != null && sink.accept(batch)) {
                batch = batches.poll();
            }
        };
    }
}
