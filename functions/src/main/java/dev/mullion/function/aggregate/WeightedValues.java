package dev.mullion.function.aggregate;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import java.util.List;

/** Finds ranks among rows that each stand for some number of equal values. */
final class WeightedValues implements OrderStatistics {
    private final double[] values;
    private final long[] frequencies;
    private final int[] order;
    private final RowSort sort;
    private int start;
    private long total;

    WeightedValues(Vector values, long[] frequencies) {
        this.values = Doubles.of(values);
        this.frequencies = frequencies;
        order = Rows.range(0, values.size());
        sort = new RowSort(new Batch(values.size(), values), List.of(SortOrder.ASCENDING), order);
    }

    @Override
    public long focus(int from, int to) {
        sort.sort(from, to);
        start = from;
        long count = 0;
        for (int row = from; row < to; row++) {
            count += frequencies[row];
            if (count < 0) {
                throw Condition.ARITHMETIC_OVERFLOW.error(
                        "The frequencies of percentile add up to more than BIGINT can hold.");
            }
        }
        total = count;
        return count;
    }

    @Override
    public double at(long rank) {
        int position = start;
        long left = Math.min(rank, total - 1); // A huge rank was rounded, perhaps upward, as a double.
        while (left >= frequencies[order[position]]) {
            left -= frequencies[order[position++]];
        }
        return values[order[position]];
    }
}
