package dev.mullion.engine.local;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.KeyGroups;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The rows of one input, held in memory and split into buckets, as a hash or range exchange needs. */
final class Shuffle {
    /** Rows are split this many at a time: few enough for the cache, and enough to give each bucket a useful batch. */
    private static final int ROWS_PER_SPLIT = 1 << 16;

    /** Gives each row its bucket. */
    interface Partitioner {
        int[] assign(Batch batch);
    }

    /** What one part has produced. Only that part's thread writes to it. */
    private static final class Written {
        final List<Batch> unsplit = new ArrayList<>();
        final List<@Nullable Batch[]> splits = new ArrayList<>();
        long unsplitRows;
        long rows;
    }

    private final List<Written> written = new ArrayList<>();
    private final Workers workers;

    /** Runs the parts. With a partitioner their rows are split as they come, once they are many. */
    Shuffle(List<Part> parts, @Nullable Partitioner partitioner, Workers workers) {
        this.workers = workers;
        List<Part> writers = new ArrayList<>();
        for (Part part : parts) {
            Written own = new Written();
            written.add(own);
            writers.add(sink -> part.run(sink.behind(batch -> {
                own.unsplit.add(batch);
                own.unsplitRows += batch.size();
                own.rows += batch.size();
                if (partitioner != null && own.unsplitRows >= ROWS_PER_SPLIT) {
                    split(own, partitioner);
                }
                return true;
            })));
        }
        workers.run(writers, batch -> true);
    }

    long rows() {
        return written.stream().mapToLong(own -> own.rows).sum();
    }

    /** The rows that are not split yet, in order. With fewer than {@link #ROWS_PER_SPLIT} rows, that is all. */
    List<Batch> unsplit() {
        return written.stream().flatMap(own -> own.unsplit.stream()).toList();
    }

    /** Splits the remaining rows, and hands over the batches of each bucket. */
    List<Queue<Batch>> finish(Partitioner partitioner) {
        workers.forEach(written.size(), index -> split(written.get(index), partitioner));
        List<Queue<Batch>> buckets = new ArrayList<>();
        for (int bucket = 0; bucket < KeyGroups.COUNT; bucket++) {
            Queue<Batch> batches = new ArrayDeque<>();
            for (Written own : written) {
                for (@Nullable Batch[] split : own.splits) {
                    Batch batch = split[bucket];
                    if (batch != null) {
                        batches.add(batch);
                    }
                }
            }
            buckets.add(batches);
        }
        written.clear();
        return buckets;
    }

    private static void split(Written own, Partitioner partitioner) {
        int from = 0;
        int rows = 0;
        for (int i = 0; i < own.unsplit.size(); i++) {
            rows += own.unsplit.get(i).size();
            if (rows >= ROWS_PER_SPLIT || i == own.unsplit.size() - 1) {
                own.splits.add(split(Batch.concat(own.unsplit.subList(from, i + 1)), partitioner));
                from = i + 1;
                rows = 0;
            }
        }
        own.unsplit.clear();
        own.unsplitRows = 0;
    }

    private static @Nullable Batch[] split(Batch batch, Partitioner partitioner) {
        Buckets buckets = Buckets.of(partitioner.assign(batch), batch.size(), KeyGroups.COUNT);
        @Nullable Batch[] split = new Batch[KeyGroups.COUNT];
        for (int bucket = 0; bucket < split.length; bucket++) {
            int size = buckets.size(bucket);
            if (size > 0) {
                split[bucket] =
                        size == batch.size() ? batch : batch.take(buckets.rows(), buckets.starts()[bucket], size);
            }
        }
        return split;
    }
}
