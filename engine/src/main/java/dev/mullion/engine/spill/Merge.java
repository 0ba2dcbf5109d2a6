package dev.mullion.engine.spill;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.memory.Reservation;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs a batch at a time. With one batch of each run at hand, all rows up to the least of their last rows
 * are known, and those are sorted together.
 */
final class Merge implements BatchReader {
    private final OperatorContext context;
    private final UnaryOperator<Batch> keysOf;
    private final List<SortOrder> orders;
    private final Reservation memory;
    private final List<Cursor> cursors = new ArrayList<>();
    private final Output output;

    Merge(
            OperatorContext context,
            List<BatchReader> runs,
            UnaryOperator<Batch> keysOf,
            List<SortOrder> orders,
            Reservation memory) {
        this.context = context;
        this.keysOf = keysOf;
        this.orders = orders;
        this.memory = memory;
        runs.forEach(run -> cursors.add(new Cursor(run)));
        output = new Output(context);
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = output.poll();
        if (batch != null) {
            return batch;
        }
        context.checkWanted();
        cursors.removeIf(cursor -> !cursor.refill());
        if (cursors.isEmpty()) {
            return null;
        }
        List<Batch> known = takeKnown();
        if (known.size() == 1) {
            output.set(known.getFirst());
        } else {
            Batch rows = Batch.concat(known);
            int[] order = RowSort.sort(keysOf.apply(rows), orders);
            output.set(order.length, (from, count) -> rows.take(order, from, count));
        }
        return output.poll();
    }

    @Override
    public void close() {
        memory.close();
    }

    private List<Batch> takeKnown() {
        int least = 0;
        for (int run = 1; run < cursors.size(); run++) {
            ComparableRows keys = cursors.get(run).keys;
            ComparableRows others = cursors.get(least).keys;
            least = keys.compare(keys.size() - 1, others, others.size() - 1) < 0 ? run : least;
        }
        ComparableRows bound = cursors.get(least).keys;
        List<Batch> known = new ArrayList<>();
        for (int run = 0; run < cursors.size(); run++) {
            Cursor cursor = cursors.get(run);
            // A later run's equal rows must wait, because more such rows may follow in the run of the bound.
            int end = cursor.keys.search(cursor.position, bound, bound.size() - 1, run <= least);
            if (end > cursor.position) {
                known.add(cursor.batch.slice(cursor.position, end - cursor.position));
                cursor.position = end;
            }
        }
        return known;
    }

    private final class Cursor {
        private final BatchReader run;
        Batch batch = new Batch(0);
        ComparableRows keys = new ComparableRows(batch, List.of());
        int position;

        Cursor(BatchReader run) {
            this.run = run;
        }

        /** Returns whether the run has a row left. */
        boolean refill() {
            if (position < batch.size()) {
                return true;
            }
            Batch next = run.next();
            if (next == null) {
                return false;
            }
            batch = next;
            keys = new ComparableRows(keysOf.apply(next), orders);
            position = 0;
            return true;
        }
    }
}
