package dev.mullion.columns.memory;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Batches in the order they were added, in memory or on disk. One thread fills the list, and then any number may read it,
 * as often as they like. It lasts until its {@link BatchStore} or that store's account is closed.
 */
public final class BatchList {
    private final BatchStore store;
    private final List<BatchStore.Shelf> shelves = new ArrayList<>();
    private long rows;
    private long flatBytes;

    BatchList(BatchStore store) {
        this.store = store;
    }

    /** Adds the batch, unless it has no rows. */
    public void add(Batch batch) {
        if (batch.size() > 0) {
            shelves.add(store.put(batch));
            rows += batch.size();
            flatBytes += BatchSizes.flat(batch);
        }
    }

    /** The number of batches. */
    public int size() {
        return shelves.size();
    }

    public long rows() {
        return rows;
    }

    /** The sum of {@link BatchSizes#flat}. */
    public long flatBytes() {
        return flatBytes;
    }

    public Batch get(int index) {
        return Objects.requireNonNull(shelves.get(index).get(0));
    }

    public BatchReader read() {
        return reader(this::get);
    }

    /** Reads the list for the last time, and frees the memory of each batch as it passes. */
    public BatchReader drain() {
        return reader(index -> Objects.requireNonNull(shelves.get(index).take(0)));
    }

    private BatchReader reader(IntFunction<Batch> fetch) {
        return new BatchReader() {
            private int next;

            @Override
            public @Nullable Batch next() {
                return next < shelves.size() ? fetch.apply(next++) : null;
            }
        };
    }
}
