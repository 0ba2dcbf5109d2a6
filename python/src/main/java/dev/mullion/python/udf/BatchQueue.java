package dev.mullion.python.udf;

import dev.mullion.columns.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Rows that come in batches of one size and leave in batches of another. */
final class BatchQueue {
    private final Deque<Batch> batches = new ArrayDeque<>();
    /** How many rows of the first batch have left. */
    private int taken;

    private long rows;

    void add(Batch batch) {
        batches.add(batch);
        rows += batch.size();
    }

    long rows() {
        return rows;
    }

    /** The next {@code most} rows, or all if there are fewer. There is at least one. */
    Batch take(int most) {
        List<Batch> parts = new ArrayList<>();
        for (int left = (int) Math.min(most, rows); left > 0; ) {
            Batch first = batches.element();
            int count = Math.min(left, first.size() - taken);
            parts.add(first.slice(taken, count));
            left -= count;
            rows -= count;
            taken += count;
            if (taken == first.size()) {
                batches.remove();
                taken = 0;
            }
        }
        return Batch.concat(parts);
    }
}
