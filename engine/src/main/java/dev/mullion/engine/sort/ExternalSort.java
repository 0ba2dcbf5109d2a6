package dev.mullion.engine.sort;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.Reservation;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.spill.Footprint;
import dev.mullion.engine.spill.SortedRuns;
import java.util.ArrayList;
import java.util.List;

/** A stable sort of more rows than fit in memory: it stores sorted runs, and merges them. */
public final class ExternalSort implements AutoCloseable {
    /** A run is read a batch at a time, so batches of wide rows are cut short to let many runs be merged at once. */
    private static final int BATCHES_PER_SHARE = 64;

    private static final int LEAST_BATCH_ROWS = 64;

    private final OperatorContext context;
    private final Ordering ordering;
    private final long limit;
    private final SortedRuns runs;
    private final Reservation memory;
    private final List<Batch> held = new ArrayList<>();

    /** Rows beyond the first {@code limit} may be left out. */
    public ExternalSort(OperatorContext context, BatchStore store, Ordering ordering, long limit) {
        this.context = context;
        this.ordering = ordering;
        this.limit = limit;
        runs = new SortedRuns(context, store, batch -> batch.select(ordering.keys()), ordering.orders());
        memory = context.memory().reserve();
    }

    public void add(Batch batch) {
        held.add(batch);
        if (!memory.insist(Footprint.of(batch))
                || memory.bytes() >= context.memory().share()) {
            storeRun();
        }
    }

    /** All the rows in order. Nothing is added afterwards. */
    public BatchReader sorted() {
        storeRun();
        return runs.merge();
    }

    @Override
    public void close() {
        memory.close();
    }

    private void storeRun() {
        if (held.isEmpty()) {
            return;
        }
        context.checkWanted();
        Batch rows = Batch.concat(held);
        held.clear();
        int[] order = RowSort.sort(rows.select(ordering.keys()), ordering.orders());
        long fitting = context.memory().share() / BATCHES_PER_SHARE / (Footprint.of(rows) / rows.size());
        int step = (int) Math.min(context.batchSize(), Math.max(LEAST_BATCH_ROWS, fitting));
        int end = (int) Math.min(limit, order.length);
        BatchList run = runs.newRun();
        for (int from = 0; from < end; from += step) {
            run.add(rows.take(order, from, Math.min(step, end - from)));
        }
        memory.shrink(memory.bytes());
    }
}
