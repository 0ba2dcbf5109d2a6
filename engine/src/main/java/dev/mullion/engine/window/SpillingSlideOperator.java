package dev.mullion.engine.window;

import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.aggregate.Accumulators;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sort.ExternalSort;
import dev.mullion.engine.spill.Footprint;
import dev.mullion.engine.spill.SpillingOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * Does the work of a {@link SlideOperator} for one key whose states do not fit in memory. It takes them in the order of
 * time, one for each slice, and holds only the slices of the windows that are not complete yet.
 */
final class SpillingSlideOperator extends SpillingOperator {
    private final OperatorFactory inMemory;
    private final int keyCount;
    private final Aggregates aggregates;
    private final WindowEnds windowEnds;
    private final ExternalSort sort;
    private final List<Batch> held = new ArrayList<>();
    private long heldFootprint;
    private long carriedFootprint;

    /** The windows that end at or before this have been given. */
    private long given = Long.MIN_VALUE;

    SpillingSlideOperator(
            OperatorContext context,
            OperatorFactory inMemory,
            Partitioning partitioning,
            WindowEnds windowEnds,
            Aggregates aggregates) {
        super(context);
        this.inMemory = inMemory;
        this.aggregates = aggregates;
        this.windowEnds = windowEnds;
        keyCount = partitioning.keys().length;
        sort = new ExternalSort(context, store, partitioning.ordering(), Long.MAX_VALUE);
    }

    @Override
    public void push(int input, Batch batch) {
        sort.add(batch);
    }

    @Override
    public void endOfInput(int input) {
        BatchList windows = store.newList();
        try (BatchReader sorted = sort.sorted()) {
            sorted.forEach(states -> {
                Batch slices = mergeEqualSlices(states);
                held.add(slices);
                heldFootprint += Footprint.of(slices);
                // What is carried over is worked on again, so a round brings at least as much that is new.
                if (heldFootprint >= Math.max(context.memory().share() / 2, 2 * carriedFootprint)) {
                    round(times(slices)[slices.size() - 1], windows);
                }
            });
        }
        if (!held.isEmpty()) {
            round(Long.MAX_VALUE, windows);
        }
        give(windows.drain());
    }

    @Override
    public void close() {
        sort.close();
        super.close();
    }

    /** Files the windows that end at or before {@code time}, and keeps the slices that later ones need. */
    private void round(long time, BatchList windows) {
        Batch slices = mergeEqualSlices(Batch.concat(held));
        held.clear();
        long after = given;
        try (Operator operator =
                new WholePartitionOperator(context, inMemory, "The state of the slices of one window")) {
            operator.push(0, slices);
            operator.endOfInput(0);
            drain(operator, results -> windows.add(where(results, end -> end > after && end <= time)));
        }
        if (time < Long.MAX_VALUE) {
            long needed = Math.min(time, windowEnds.startOf(windowEnds.first(time)));
            held.add(where(slices, start -> start >= needed));
            given = time;
            carriedFootprint = Footprint.of(held.getFirst());
            heldFootprint = carriedFootprint;
        }
    }

    private Batch mergeEqualSlices(Batch states) {
        long[] times = times(states);
        int[] sliceOfRow = new int[states.size()];
        int[] firstRows = new int[states.size()];
        int count = 0;
        for (int row = 0; row < sliceOfRow.length; row++) {
            if (row == 0 || times[row] != times[row - 1]) {
                firstRows[count++] = row;
            }
            sliceOfRow[row] = count - 1;
        }
        Accumulators merged = aggregates.create();
        merged.addStates(sliceOfRow, count, states, keyCount + 1);
        return states.selectRange(0, keyCount + 1)
                .take(firstRows, count)
                .append(merged.states(count).columns());
    }

    private Batch where(Batch rows, LongPredicate test) {
        long[] times = times(rows);
        int[] chosen = IntStream.range(0, rows.size())
                .filter(row -> test.test(times[row]))
                .toArray();
        return rows.take(chosen, chosen.length);
    }

    /** The starts of slices, or the ends of windows. */
    private long[] times(Batch rows) {
        return rows.longs(keyCount);
    }
}
