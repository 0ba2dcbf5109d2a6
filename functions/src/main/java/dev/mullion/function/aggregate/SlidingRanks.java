package dev.mullion.function.aggregate;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Rows;
import java.util.List;

/**
 * Finds ranks in ranges that only move forward, however much they overlap. All values are sorted once, and a Fenwick
 * tree counts those that are in the range by their places in that order. Nulls are not counted.
 */
final class SlidingRanks implements OrderStatistics {
    private final FlatVector column;
    private final double[] values;
    private final int[] order;
    private final int[] places;
    private final int[] tree;
    private int left;
    private int entered;
    private int count;

    SlidingRanks(FlatVector column) {
        int size = column.size();
        this.column = column;
        values = Doubles.of(column);
        order = Rows.range(0, size);
        new RowSort(new Batch(size, column), List.of(SortOrder.ASCENDING), order).sort(0, size);
        places = new int[size];
        for (int place = 0; place < size; place++) {
            places[order[place]] = place;
        }
        tree = new int[size + 1];
    }

    @Override
    public long focus(int from, int to) {
        for (; entered < to; entered++) {
            change(entered, 1);
        }
        for (; left < Math.min(from, entered); left++) {
            change(left, -1);
        }
        return count;
    }

    @Override
    public double at(long rank) {
        int place = 0;
        long before = rank;
        for (int step = Integer.highestOneBit(order.length); step > 0; step >>= 1) {
            if (place + step < tree.length && tree[place + step] <= before) {
                place += step;
                before -= tree[place];
            }
        }
        return values[order[place]];
    }

    private void change(int row, int by) {
        if (!column.isNull(row)) {
            count += by;
            for (int node = places[row] + 1; node < tree.length; node += Integer.lowestOneBit(node)) {
                tree[node] += by;
            }
        }
    }
}
