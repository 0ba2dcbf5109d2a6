package dev.mullion.engine.local;

import dev.mullion.columns.vector.Batch;
import java.util.Queue;

/** The work that produces one part of a node's rows. It runs once, on one thread. */
interface Part {
    /** Takes batches in order. */
    interface Sink {
        /** Returns whether more rows are wanted. */
        boolean accept(Batch batch);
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
