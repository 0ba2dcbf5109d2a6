package dev.mullion.engine.window;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.aggregate.Accumulators;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.engine.operator.Output;
import dev.mullion.function.kernel.Merges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongPredicate;

/**
 * Combines {@link Panes} into windows in the order of time, at a constant cost for each cell and result, by merging
 * alone.
 *
 * <p>This is the two-stack method for all keys at once. A pane that starts is added to each key's back sum. When one of
 * those panes is over, the ones that are left become the front: each cell gets the sum of itself and its key's cells
 * that last longer. A result is then one front sum and one back sum. A sum never changes, so that the merges of many
 * windows can be listed first and run together.
 */
final class PaneSums {
    /** Few enough that a round's accumulators stay in the cache. A round ends only between windows. */
    private static final int RESULTS_PER_ROUND = 4096;

    private static final int NO_SUM = 0;

    private final Panes panes;
    private final Aggregates aggregates;
    private final long period;
    private final PriorityQueue<Pane> started = new PriorityQueue<>(PaneSums::byLastWindow);

    /** The end after that of the last window that is done. */
    private long next = Long.MIN_VALUE;

    /** The end of the last window that all the panes of the back are in. */
    private long backLasts = Long.MAX_VALUE;

    private int deadCells;

    private Accumulators sums;
    private int sumCount = NO_SUM + 1;
    private final Merges loads = new Merges();
    private final Merges additions = new Merges();
    private final Merges totals = new Merges();

    /** For a front sum, the end of its last window, and the sum that then takes its place. */
    private long[] lastOfSum = new long[0];

    private int[] heirOfSum = new int[0];

    private int[] frontOfKey = new int[0];
    private int[] backOfKey = new int[0];

    /** The keys that have a sum. */
    private int[] active = new int[0];

    private int activeCount;

    PaneSums(Panes panes, Aggregates aggregates, long period) {
        this.panes = panes;
        this.aggregates = aggregates;
        this.period = period;
        sums = aggregates.create();
    }

    /** Sets the output to the keys, ends and results of the next few closed windows, and says if there were any. */
    boolean fire(LongPredicate isClosed, Output output) {
        int[] keys = new int[0];
        long[] ends = new long[0];
        int count = 0;
        while (count < RESULTS_PER_ROUND) {
            Pane waiting = panes.nextWaiting();
            long end = waiting != null && started.isEmpty() ? waiting.span.first() : next;
            if ((waiting == null && started.isEmpty()) || !isClosed.test(end)) {
                break;
            }
            if (end > backLasts && sumCount > RESULTS_PER_ROUND) {
                if (count > 0) {
                    break; // The sums are all about to be replaced, but this round still reads them.
                }
                sums = aggregates.create();
                sumCount = NO_SUM + 1;
            }
            moveTo(end);
            keys = Growth.ensure(keys, count + activeCount);
            ends = Growth.ensure(ends, count + activeCount);
            count = listResults(end, keys, ends, count);
            leave(end);
        }
        if (count > 0) {
            int[] keyOfResult = keys;
            GroupTable table = panes.keys();
            Batch values = new Batch(count, new LongVector(count, ends, null))
                    .append(runMerges(count).columns());
            output.set(
                    count,
                    (from, size) -> table.keys(keyOfResult, from, size)
                            .append(values.slice(from, size).columns()));
        }
        return count > 0;
    }

    /** All that the windows to come are made of, for {@link Panes#addStates}. */
    Batch liveStates() {
        return panes.states(startedInOrder(), next);
    }

    boolean isWorthCompacting() {
        return panes.isWorthCompacting(deadCells);
    }

    private void moveTo(long end) {
        active = Growth.ensure(active, panes.keys().size());
        frontOfKey = Growth.ensure(frontOfKey, panes.keys().size());
        backOfKey = Growth.ensure(backOfKey, panes.keys().size());
        if (end > backLasts) {
            makeFront();
        }
        for (Pane pane = panes.nextWaiting(); pane != null && pane.span.first() <= end; pane = panes.nextWaiting()) {
            panes.stopWaiting(pane);
            started.add(pane);
            addToBack(pane);
        }
    }

    private void makeFront() {
        for (int i = 0; i < activeCount; i++) {
            frontOfKey[active[i]] = NO_SUM;
            backOfKey[active[i]] = NO_SUM;
        }
        activeCount = 0;
        backLasts = Long.MAX_VALUE;
        for (Pane pane : startedInOrder().reversed()) {
            lastOfSum = Growth.ensure(lastOfSum, sumCount + pane.size());
            heirOfSum = Growth.ensure(heirOfSum, sumCount + pane.size());
            for (int i = 0; i < pane.size(); i++) {
                int key = panes.keyOf(pane.cell(i));
                int sum = load(pane.cell(i));
                if (frontOfKey[key] == NO_SUM) {
                    active[activeCount++] = key;
                } else {
                    additions.add(sum, frontOfKey[key]);
                }
                lastOfSum[sum] = pane.span.last();
                heirOfSum[sum] = frontOfKey[key];
                frontOfKey[key] = sum;
            }
        }
    }

    private void addToBack(Pane pane) {
        backLasts = Math.min(backLasts, pane.span.last());
        for (int i = 0; i < pane.size(); i++) {
            int key = panes.keyOf(pane.cell(i));
            int sum = load(pane.cell(i));
            if (backOfKey[key] != NO_SUM) {
                additions.add(sumCount, backOfKey[key]);
                additions.add(sumCount, sum);
                sum = sumCount++;
            } else if (frontOfKey[key] == NO_SUM) {
                active[activeCount++] = key;
            }
            backOfKey[key] = sum;
        }
    }

    private int load(int cell) {
        loads.add(sumCount, cell);
        return sumCount++;
    }

    /** Lists the window's results from position {@code from}, and returns the position after them. */
    private int listResults(long end, int[] keys, long[] ends, int from) {
        int count = from;
        for (int i = 0; i < activeCount; i++) {
            int key = active[i];
            int front = frontOfKey[key];
            while (front != NO_SUM && lastOfSum[front] < end) {
                front = heirOfSum[front];
            }
            frontOfKey[key] = front;
            int back = backOfKey[key];
            if (front != NO_SUM) {
                totals.add(count, front);
            }
            if (back != NO_SUM) {
                totals.add(count, back);
            }
            if (front != NO_SUM || back != NO_SUM) {
                active[count - from] = key;
                keys[count++] = key;
            }
        }
        activeCount = count - from;
        Arrays.fill(ends, from, count, end);
        return count;
    }

    private void leave(long end) {
        while (!started.isEmpty() && started.element().span.last() == end) {
            deadCells += started.remove().size();
        }
        next = started.isEmpty() ? end : end + period;
    }

    private Batch runMerges(int results) {
        sums.merge(loads, sumCount, panes.accumulators());
        sums.merge(additions, sumCount, sums);
        Accumulators combined = aggregates.create();
        combined.merge(totals, results, sums);
        return combined.results(results);
    }

    private List<Pane> startedInOrder() {
        List<Pane> ordered = new ArrayList<>(started);
        ordered.sort(PaneSums::byLastWindow);
        return ordered;
    }

    private static int byLastWindow(Pane one, Pane other) {
        int order = Long.compare(one.span.last(), other.span.last());
        return order == 0 ? one.span.compareTo(other.span) : order;
    }
}
