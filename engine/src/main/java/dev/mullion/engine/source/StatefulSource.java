package dev.mullion.engine.source;

import dev.mullion.columns.vector.Batch;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A source that can tell where it stands only when it is asked, and only while it is kept from going on. */
public interface StatefulSource {
    /**
     * Halts the source, waits until its rows are emitted, gives its state to {@code keep}, and runs {@code checkpoint}
     * before the source goes on. That says whether the checkpoint with this number was taken.
     * The job is not paused, but {@code checkpoint} pauses it. A source that has ended only runs {@code checkpoint}.
     */
    void whileHalted(long number, Consumer<List<Batch>> keep, BooleanSupplier checkpoint);
}
