package dev.mullion.engine.spill;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.memory.Reservation;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Cuts rows into portions, each as large as the budget lets an operator work on at that time. */
public final class Portions implements Iterator<BatchReader>, AutoCloseable {
    private final BatchReader rows;
    private final long share;
    private final Reservation memory;
    private @Nullable Batch ahead;

    public Portions(MemoryAccount account, BatchReader rows) {
        this.rows = rows;
        share = account.share();
        memory = account.reserve();
        ahead = rows.next();
    }

    @Override
    public boolean hasNext() {
        return ahead != null;
    }

    /** At least one batch. The portion before must have been read, and is taken to be out of use. */
    @Override
    public BatchReader next() {
        memory.shrink(memory.bytes());
        return new BatchReader() {
            private boolean isFull;

            @Override
            public @Nullable Batch next() {
                Batch batch = isFull ? null : ahead;
                if (batch != null) {
                    isFull = !memory.insist(Footprint.of(batch)) || memory.bytes() >= share;
                    ahead = rows.next();
                }
                return batch;
            }
        };
    }

    @Override
    public void close() {
        memory.close();
    }
}
