package dev.mullion.engine.source;

import dev.mullion.columns.vector.Batch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Leaves out the rows that an earlier run of a source has given. */
public final class Skipping {
    private Skipping() {}

    /** Passes on all but the first {@code rows} of the batches, which come one at a time. */
    public static Consumer<Batch> first(long rows, Consumer<Batch> next) {
        AtomicLong ahead = new AtomicLong(rows);
        return batch -> {
            int from = Math.clamp(ahead.getAndAdd(-batch.size()), 0, batch.size());
            if (from < batch.size()) {
                next.accept(from == 0 ? batch : batch.slice(from, batch.size() - from));
            }
        };
    }
}
