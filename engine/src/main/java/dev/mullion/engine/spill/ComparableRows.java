package dev.mullion.engine.spill;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sort keys in a form in which single rows of different batches compare, in the order of {@link RowSort}. */
public final class ComparableRows {
    /** One key, as words where its layout allows, and otherwise as bytes. */
    private record Key(
            FlatVector values, long[] words, @Nullable BytesVector bytes, SortOrder order) {}

    private final int size;
    private final Key[] keys;

    public ComparableRows(Batch columns, List<SortOrder> orders) {
        size = columns.size();
        keys = new Key[columns.width()];
        for (int i = 0; i < keys.length; i++) {
            FlatVector values = columns.column(i).flatten();
            keys[i] = Sortable.fitsWord(values.layout())
                    ? new Key(values, Sortable.words(values), null, orders.get(i))
                    : new Key(values, new long[0], Sortable.bytes(values), orders.get(i));
        }
    }

    public int size() {
        return size;
    }

    public int compare(int row, ComparableRows other, int otherRow) {
        int result = 0;
        for (int i = 0; result == 0 && i < keys.length; i++) {
            result = compare(keys[i], row, other.keys[i], otherRow);
        }
        return result;
    }

    /** Whether the row sorts before the other one or, with {@code orEqual}, does not sort after it. */
    public boolean precedes(int row, ComparableRows other, int otherRow, boolean orEqual) {
        return compare(row, other, otherRow) < (orEqual ? 1 : 0);
    }

    /** In sorted rows, the first from {@code from} on of which {@link #precedes} is false, or else the size. */
    int search(int from, ComparableRows other, int otherRow, boolean orEqual) {
        int low = from;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (precedes(middle, other, otherRow, orEqual)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static int compare(Key a, int rowOfA, Key b, int rowOfB) {
        boolean aIsNull = a.values.isNull(rowOfA);
        boolean bIsNull = b.values.isNull(rowOfB);
        if (aIsNull || bIsNull) {
            return a.order.nullsFirst() ? Boolean.compare(bIsNull, aIsNull) : Boolean.compare(aIsNull, bIsNull);
        }
        int result = a.bytes == null || b.bytes == null
                ? Long.compare(a.words[rowOfA], b.words[rowOfB])
                : a.bytes.get(rowOfA).compareTo(b.bytes.get(rowOfB));
        return a.order.descending() ? -result : result;
    }
}
