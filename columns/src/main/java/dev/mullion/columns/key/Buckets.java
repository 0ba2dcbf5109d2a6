package dev.mullion.columns.key;

import dev.mullion.columns.vector.Rows;
import java.util.Arrays;

/**
 * Rows listed bucket by bucket, each bucket in the rows' own order.
 *
 * @param starts where each bucket begins in {@code rows}, and then the number of rows
 */
public record Buckets(int[] rows, int[] starts) {
    /** Sorts the rows by their bucket, a number below {@code count}. */
    public static Buckets of(int[] bucketOfRow, int size, int count) {
        if (count == 1) {
            return new Buckets(Rows.range(0, size), new int[] {0, size});
        }
        int[] starts = new int[count + 1];
        for (int row = 0; row < size; row++) {
            starts[bucketOfRow[row] + 1]++;
        }
        for (int bucket = 0; bucket < count; bucket++) {
            starts[bucket + 1] += starts[bucket];
        }
        int[] next = Arrays.copyOf(starts, count);
        int[] rows = new int[size];
        for (int row = 0; row < size; row++) {
            rows[next[bucketOfRow[row]]++] = row;
        }
        return new Buckets(rows, starts);
    }

    public int count() {
        return starts.length - 1;
    }

    public int size(int bucket) {
        return starts[bucket + 1] - starts[bucket];
    }
}
