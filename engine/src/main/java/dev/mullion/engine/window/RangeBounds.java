package dev.mullion.engine.window;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * Finds one end of RANGE frames by moving a cursor through each partition. As in Spark, the cursor never moves back,
 * even where daylight saving or a short month makes a later row's limit an earlier one.
 */
final class RangeBounds {
    private RangeBounds() {}

    /** For each row, the first row that sorts at or after its limit, or for the end of a frame, after it. */
    static int[] find(FlatVector keys, FlatVector limits, SortOrder order, int[] partitionStarts, boolean isEnd) {
        int size = keys.size();
        long[] keyWords;
        long[] limitWords;
        if (Sortable.fitsWord(keys.layout())) {
            keyWords = Sortable.words(keys);
            limitWords = Sortable.words(limits);
        } else {
            long[] ranks = Sortable.words(
                    RowSort.ranks(Vectors.concat(List.of(keys, limits)).flatten()));
            keyWords = ranks;
            limitWords = Arrays.copyOfRange(ranks, size, 2 * size);
        }
        long flip = order.descending() ? -1 : 0;
        int[] bounds = new int[size];
        for (int partition = 0; partition + 1 < partitionStarts.length; partition++) {
            int from = partitionStarts[partition];
            int to = partitionStarts[partition + 1];
            int firstValue = from;
            int valuesEnd = to;
            while (order.nullsFirst() && firstValue < to && keys.isNull(firstValue)) {
                firstValue++;
            }
            while (!order.nullsFirst() && valuesEnd > from && keys.isNull(valuesEnd - 1)) {
                valuesEnd--;
            }
            int cursor = from;
            for (int row = from; row < to; row++) {
                if (limits.isNull(row)) { // A null limit sorts with the null keys.
                    int amongNulls = order.nullsFirst() ? (isEnd ? firstValue : from) : (isEnd ? to : valuesEnd);
                    cursor = Math.max(cursor, amongNulls);
                } else {
                    cursor = advance(keyWords, Math.max(cursor, firstValue), valuesEnd, limitWords[row], flip, isEnd);
                }
                bounds[row] = cursor;
            }
        }
        return bounds;
    }

    private static int advance(long[] keys, int from, int to, long limit, long flip, boolean pastEqual) {
        int cursor = from;
        while (cursor < to && ((keys[cursor] ^ flip) < (limit ^ flip) || (pastEqual && keys[cursor] == limit))) {
            cursor++;
        }
        return cursor;
    }
}
