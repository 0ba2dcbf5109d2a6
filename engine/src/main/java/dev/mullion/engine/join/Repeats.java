package dev.mullion.engine.join;

import dev.mullion.columns.vector.Batch;

/** Gives each row as often as its count says, a batch at a time however large the counts are. */
final class Repeats {
    private final Batch rows;
    private final long[] left;
    private int row;

    /** Each count is at least 1. The array is used up. */
    Repeats(Batch rows, long[] counts) {
        this.rows = rows;
        left = counts;
    }

    boolean isDone() {
        return row == rows.size();
    }

    Batch next(int limit) {
        int[] taken = new int[limit];
        int count = 0;
        while (count < limit && !isDone()) {
            taken[count++] = row;
            row += --left[row] == 0 ? 1 : 0;
        }
        return rows.take(taken, count);
    }
}
