package dev.mullion.function.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.SortedRows;
import dev.mullion.function.kernel.WindowFunction;
import java.util.Arrays;

/** Cuts each partition into numbered buckets whose sizes differ by at most one, the larger ones first. */
public record Ntile(int buckets) implements WindowFunction {
    /** The bucket of one row, counted from 0, in a partition of {@code size} rows. */
    public int bucketOf(int row, int size) {
        long small = size / buckets;
        long inLarger = size % buckets * (small + 1);
        return 1 + (int) (row < inLarger ? row / (small + 1) : size % buckets + (row - inLarger) / small);
    }

    @Override
    public Vector evaluate(SortedRows rows, Batch arguments) {
        int[] partitions = rows.partitionStarts();
        int[] numbers = new int[rows.size()];
        for (int partition = 0; partitions[partition] < numbers.length; partition++) {
            int row = partitions[partition];
            int size = partitions[partition + 1] - row;
            for (int bucket = 0; bucket < Math.min(buckets, size); bucket++) {
                int end = row + size / buckets + (bucket < size % buckets ? 1 : 0);
                Arrays.fill(numbers, row, end, bucket + 1);
                row = end;
            }
        }
        return new IntVector(numbers.length, numbers, null);
    }
}
