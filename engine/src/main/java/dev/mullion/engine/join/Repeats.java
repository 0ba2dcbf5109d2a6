package dev.mullion.engine.join;

import dev.mullion.columns.vector.Batch;

/** Gives each row as often as its count says, a batch at a time however large the counts are. */
final class Repeats {
    private final Batch rows;
    private final long[] left;
    private int row;

    /** @param more how many times each row comes after its first. It is counted down to zeros. */
    Repeats(Batch rows, long[] more) {
        this.rows = rows;
        left = more;
    }

    boolean isDone() {
        return row == rows.size();
    }

    Batch next(int limit) {
        int[] taken = new int[limit];
        int count = 0;
        while (count < limit && !isDone()) {
            taken[count++] = row;
            if (left[row] == 0) {
                row++;
            } else {
                left[row]--;
            }
        }
        return rows.take(taken, count);
    }
}
