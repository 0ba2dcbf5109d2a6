package dev.mullion.engine.source;

import dev.mullion.columns.vector.Batch;
import java.util.List;
import java.util.function.Consumer;

/** A source that can tell where it stands only when it is asked, and only while it is kept from going on. */
public interface StatefulSource {
    /**
     * Halts the source, waits until its rows are emitted, gives its state to {@code keep}, and runs {@code checkpoint}
     * before the source goes on. The job is not paused, but {@code checkpoint} may pause it. A source that has ended only
     * runs {@code checkpoint}.
     */
    void whileHalted(long number, Consumer<List<Batch>> keep, Runnable checkpoint);

    /** Learns that a checkpoint is complete. It halts the source for that, unless the caller has. */
    void onComplete(long number);
}
