package dev.mullion.engine.over;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.aggregate.Accumulators;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Merges;
import dev.mullion.function.window.RangeAggregates;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates over one kind of frame, at a constant cost for each row and by merging alone. It is the two-stack method
 * of {@link RangeAggregates}, with stacks that last from one batch to the next: a frame is a suffix sum up to its
 * partition's pivot and a prefix sum after it. Each slot has three groups, for its row and for these two sums.
 */
final class FrameAggregates implements Tracker, FrameCursors.Listener {
    private static final int GROUPS_PER_SLOT = 3;

    private static final int PIVOT = 0;
    /** The last slot that is in a sum. */
    private static final int SUMMED = 1;

    private static final int FIELDS = 2;

    private final Aggregates aggregates;
    private final boolean onlyGrows;
    private final Accumulators sums;
    private final FrameCursors cursors = new FrameCursors();
    private final KeyFields fields = new KeyFields(FIELDS, FrameCursors.NONE);
    private final Merges partials = new Merges();
    private final Merges results = new Merges();
    private final Ints flipped = new Ints();
    private long[] state = new long[0];

    /** @param onlyGrows whether the frames start at the partition's first row */
    FrameAggregates(Aggregates aggregates, boolean onlyGrows) {
        this.aggregates = aggregates;
        this.onlyGrows = onlyGrows;
        sums = aggregates.create();
    }

    @Override
    public Vector[] advance(int[] keys, int keyCount, Batch operands) {
        int[] groups = append(
                keys, keyCount, operands, Sortable.words(operands.column(1).flatten()));
        sums.addRows(groups, element(cursors.slots()), operands);
        state = fields.ensure(keyCount);
        cursors.move(keys, keyCount, operands, this);
        sums.merge(partials, element(cursors.slots()), sums);
        return gather(results, operands.size()).results(operands.size()).columns();
    }

    @Override
    public void frame(int row, int key, int first, int last) {
        if (first == last) {
            results.add(row, element(first));
            return;
        }
        int at = key * FIELDS;
        int pivot = (int) state[at + PIVOT];
        if (first > pivot) {
            pivot = last;
            state[at + PIVOT] = last;
            sumSuffixes(first, last);
        } else {
            sumPrefixes(pivot, (int) state[at + SUMMED], last);
        }
        state[at + SUMMED] = last;
        addRange(results, row, first, pivot, last);
    }

    /** Saves each row's position and states. In a frame that only grows, the rows summed so far become one. */
    @Override
    public Saved save(boolean[] live) {
        state = fields.ensure(live.length);
        Ints keys = new Ints();
        Ints slots = new Ints();
        Merges copies = new Merges();
        for (int key = 0; key < live.length; key++) {
            int slot = live[key] ? cursors.head(key) : FrameCursors.NONE;
            int summed = (int) state[key * FIELDS + SUMMED];
            if (onlyGrows && live[key] && summed != FrameCursors.NONE) {
                addRange(copies, keys.size(), slot, (int) state[key * FIELDS + PIVOT], summed);
                keys.add(key);
                slots.add(summed);
                slot = cursors.next(summed);
            }
            for (; slot != FrameCursors.NONE; slot = cursors.next(slot)) {
                copies.add(keys.size(), element(slot));
                keys.add(key);
                slots.add(slot);
            }
        }
        Batch rows = new Batch(keys.size(), cursors.positions(slots));
        for (Accumulator each : gather(copies, rows.size()).each()) {
            rows = rows.append(each.write(rows.size()).columns());
        }
        return new Saved(keys.values(), rows);
    }

    @Override
    public void load(int[] keys, int keyCount, Batch rows) {
        int[] groups = append(keys, keyCount, rows, null);
        sums.addStates(groups, element(cursors.slots()), rows, 1);
    }

    /** Gives the rows slots, and returns the groups for their values. */
    private int[] append(int[] keys, int keyCount, Batch rows, long @Nullable [] lows) {
        int first = cursors.append(keys, keyCount, rows.column(0), lows);
        int[] groups = new int[rows.size()];
        for (int row = 0; row < groups.length; row++) {
            groups[row] = element(first + row);
        }
        return groups;
    }

    private void sumSuffixes(int first, int pivot) {
        flipped.clear();
        for (int slot = first; slot != pivot; slot = cursors.next(slot)) {
            flipped.add(slot);
        }
        int later = element(pivot);
        for (int i = flipped.size() - 1; i >= 0; i--) {
            int slot = flipped.values()[i];
            partials.add(suffix(slot), element(slot));
            partials.add(suffix(slot), later);
            later = suffix(slot);
        }
    }

    private void sumPrefixes(int pivot, int summed, int last) {
        for (int before = summed; before != last; before = cursors.next(before)) {
            int slot = cursors.next(before);
            if (before != pivot) {
                partials.add(prefix(slot), prefix(before));
            }
            partials.add(prefix(slot), element(slot));
        }
    }

    private static void addRange(Merges merges, int target, int first, int pivot, int last) {
        merges.add(target, first == pivot ? element(first) : suffix(first));
        if (last != pivot) {
            merges.add(target, prefix(last));
        }
    }

    private Accumulators gather(Merges merges, int groups) {
        Accumulators gathered = aggregates.create();
        gathered.merge(merges, groups, sums);
        return gathered;
    }

    private static int element(int slot) {
        return GROUPS_PER_SLOT * slot;
    }

    private static int suffix(int slot) {
        return element(slot) + 1;
    }

    private static int prefix(int slot) {
        return element(slot) + 2;
    }
}
