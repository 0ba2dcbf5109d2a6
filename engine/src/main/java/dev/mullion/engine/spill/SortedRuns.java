package dev.mullion.engine.spill;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.Reservation;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.OperatorContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Stored runs of sorted rows, which are merged into one. Of equal rows, those of an earlier run come first. */
public final class SortedRuns {
    private static final int LEAST_RUNS_AT_ONCE = 8;

    /** A merge looks at each run for each batch that it gives. */
    private static final int MOST_RUNS_AT_ONCE = 128;

    private final OperatorContext context;
    private final BatchStore store;
    private final UnaryOperator<Batch> keysOf;
    private final List<SortOrder> orders;
    private List<BatchList> runs = new ArrayList<>();

    public SortedRuns(OperatorContext context, BatchStore store, UnaryOperator<Batch> keysOf, List<SortOrder> orders) {
        this.context = context;
        this.store = store;
        this.keysOf = keysOf;
        this.orders = orders;
    }

    /** The next run, for the caller to fill. */
    public BatchList newRun() {
        runs.add(store.newList());
        return runs.getLast();
    }

    /** All the rows in order. It is called once. */
    public BatchReader merge() {
        runs.removeIf(run -> run.size() == 0);
        long perRun = 1
                + runs.stream()
                        .mapToLong(run -> Footprint.of(run.rows(), run.flatBytes()) / run.size())
                        .max()
                        .orElse(0);
        int atOnce = Math.clamp(context.memory().share() / perRun, LEAST_RUNS_AT_ONCE, MOST_RUNS_AT_ONCE);
        while (runs.size() > atOnce) {
            shorten(atOnce, perRun);
        }
        return merge(runs, perRun);
    }

    /** Merges neighbours, but no more of them than it takes to leave {@code atOnce} runs. */
    private void shorten(int atOnce, long perRun) {
        List<BatchList> before = runs;
        runs = new ArrayList<>();
        int next = 0;
        while (next < before.size()) {
            int left = before.size() - next;
            int count = Math.clamp((long) runs.size() + left - atOnce + 1, 1, Math.min(atOnce, left));
            if (count == 1) {
                runs.add(before.get(next));
            } else {
                try (BatchReader merged = merge(before.subList(next, next + count), perRun)) {
                    merged.forEach(newRun()::add);
                }
            }
            next += count;
        }
    }

    private BatchReader merge(List<BatchList> some, long perRun) {
        Reservation memory = context.memory().reserve();
        memory.grow(perRun * some.size());
        return new Merge(context, some.stream().map(BatchList::drain).toList(), keysOf, orders, memory);
    }
}
