package dev.mullion.engine.state;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.spill.Positions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that wait for the watermark, and leave in order. They lie in a few sorted runs, so a call costs what it adds and
 * takes, however many rows stay.
 */
public final class TimeQueue {
    private final Ordering ordering;
    /** The oldest first. */
    private final List<Run> runs = new ArrayList<>();

    /** Rows of {@link #addNumbered}, which join the runs when all of them have come. */
    private final List<Batch> restored = new ArrayList<>();

    /** The first key of the order is a long that is never null, and says when a row is due. Ties keep their order. */
    public TimeQueue(Ordering ordering) {
        this.ordering = ordering;
    }

    public long size() {
        settle();
        long size = 0;
        for (Run run : runs) {
            size += run.size();
        }
        return size;
    }

    /** The waiting rows. Adding them again in this order gives the same queue. */
    public List<Batch> rows() {
        settle();
        return runs.stream().map(Run::rest).toList();
    }

    /** As {@link #rows}, with a last column that keeps the order of ties while the rows are filed by key. */
    public List<Batch> numberedRows() {
        Positions positions = new Positions(0);
        return rows().stream().map(positions::appendTo).toList();
    }

    /** Takes back any part of {@link #numberedRows}, before all other calls. */
    public void addNumbered(Batch rows) {
        restored.add(rows);
    }

    private void settle() {
        if (!restored.isEmpty()) {
            Batch all = Batch.concat(restored);
            restored.clear();
            int last = all.width() - 1;
            int[] order = RowSort.sort(all.select(last), List.of(SortOrder.ASCENDING));
            add(all.selectRange(0, last).take(order, order.length));
        }
    }

    public void add(Batch rows) {
        settle();
        if (rows.size() > 0) {
            keep(rows.take(sort(rows), rows.size()));
        }
    }

    /** Adds the arriving rows, and takes out in order all that are due before {@code bound}. Null stands for none. */
    public @Nullable Batch takeBefore(long bound, @Nullable Batch arriving) {
        settle();
        List<Batch> parts = new ArrayList<>();
        for (Run run : runs) {
            int from = run.first;
            while (run.size() > 0 && run.dues[run.first] < bound) {
                run.first++;
            }
            if (run.first > from) {
                parts.add(run.rows.slice(from, run.first - from));
            }
        }
        runs.removeIf(run -> run.size() == 0);
        if (arriving != null && arriving.size() > 0) {
            parts.add(arriving);
        }
        if (parts.isEmpty()) {
            return null;
        }
        Batch all = Batch.concat(parts);
        int[] order = sort(all);
        long[] dues = dues(all);
        int count = order.length;
        while (count > 0 && dues[order[count - 1]] >= bound) {
            count--;
        }
        if (count < order.length) {
            keep(all.take(order, count, order.length - count));
        }
        return count == 0 ? null : all.take(order, count);
    }

    private void keep(Batch sorted) {
        Batch rows = sorted;
        while (!runs.isEmpty() && runs.getLast().size() <= 2L * rows.size()) {
            Batch both = Batch.concat(List.of(runs.removeLast().rest(), rows));
            rows = both.take(sort(both), both.size());
        }
        runs.add(new Run(rows, dues(rows)));
    }

    private int[] sort(Batch rows) {
        return RowSort.sort(rows.select(ordering.keys()), ordering.orders());
    }

    private long[] dues(Batch rows) {
        return Sortable.words(rows.column(ordering.keys()[0]).flatten());
    }

    private static final class Run {
        private final Batch rows;
        private final long[] dues;
        /** The rows before this one have left. */
        private int first;

        Run(Batch rows, long[] dues) {
            this.rows = rows;
            this.dues = dues;
        }

        int size() {
            return rows.size() - first;
        }

        Batch rest() {
            return rows.slice(first, size());
        }
    }
}
