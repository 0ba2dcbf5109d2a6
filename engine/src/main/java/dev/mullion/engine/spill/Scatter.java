package dev.mullion.engine.spill;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Splits rows into buckets, and stores each bucket's rows in their order. One thread adds, and then any may read. */
public final class Scatter {
    /** Rows are split this many at a time: few enough for the cache, and enough to give each bucket a useful batch. */
    private static final int ROWS_PER_SPLIT = 1 << 16;

    private static final long LEAST_BYTES_PER_SPLIT = 256 << 10;

    /** Gives each row its bucket. */
    public interface Partitioner {
        int[] assign(Batch batch);
    }

    private final BatchStore store;
    private final Partitioner partitioner;
    private final long bytesPerSplit;
    private final List<BatchStore.Shelf> splits = new ArrayList<>();
    private final long[] rows;
    private final long[] footprints;
    private final List<Batch> pending = new ArrayList<>();
    private long pendingRows;
    private long pendingBytes;

    public Scatter(MemoryAccount memory, BatchStore store, int buckets, Partitioner partitioner) {
        this.store = store;
        this.partitioner = partitioner;
        bytesPerSplit = Math.max(LEAST_BYTES_PER_SPLIT, memory.share() / 8); // Splitting makes several copies.
        rows = new long[buckets];
        footprints = new long[buckets];
    }

    public void add(Batch batch) {
        pending.add(batch);
        pendingRows += batch.size();
        pendingBytes += BatchSizes.flat(batch);
        if (pendingRows >= ROWS_PER_SPLIT || pendingBytes >= bytesPerSplit) {
            flush();
        }
    }

    /** Splits the rows that still wait. It comes before all reading. */
    public void flush() {
        if (pending.isEmpty()) {
            return;
        }
        Batch batch = Batch.concat(pending);
        pending.clear();
        pendingRows = 0;
        pendingBytes = 0;
        Buckets buckets = Buckets.of(partitioner.assign(batch), batch.size(), rows.length);
        @Nullable Batch[] split = new Batch[rows.length];
        for (int bucket = 0; bucket < split.length; bucket++) {
            int size = buckets.size(bucket);
            if (size > 0) {
                Batch own = size == batch.size() ? batch : batch.take(buckets.rows(), buckets.starts()[bucket], size);
                split[bucket] = own;
                rows[bucket] += size;
                footprints[bucket] += Footprint.of(own);
            }
        }
        splits.add(store.put(split));
    }

    public int count() {
        return rows.length;
    }

    public long rows() {
        return Arrays.stream(rows).sum();
    }

    public Bucket bucket(int number) {
        return new Bucket(number);
    }

    /** The rows that the partitioner gave one number. */
    public final class Bucket {
        private final int number;

        private Bucket(int number) {
            this.number = number;
        }

        public long rows() {
            return rows[number];
        }

        /** Whether the split has achieved nothing, since all the rows are here. */
        public boolean hasAllRows() {
            return rows() == Scatter.this.rows();
        }

        public long footprint() {
            return footprints[number];
        }

        public BatchReader read() {
            return reader(split -> split.get(number));
        }

        /** Reads the rows for the last time, and frees their memory. */
        public BatchReader drain() {
            return reader(split -> split.take(number));
        }

        private BatchReader reader(Function<BatchStore.Shelf, @Nullable Batch> fetch) {
            Iterator<BatchStore.Shelf> remaining = splits.iterator();
            return () -> {
                Batch batch = null;
                while (batch == null && remaining.hasNext()) {
                    batch = fetch.apply(remaining.next());
                }
                return batch;
            };
        }
    }
}
