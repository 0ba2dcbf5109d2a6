package dev.mullion.engine.window;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.engine.sort.Ordering;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows grouped by key and sorted within each key. A column is put in that order only when it is asked for. */
final class Partitions {
    private final List<Batch> batches;
    private final GroupTable table;
    private final Buckets buckets;
    private final @Nullable Vector[] joined;
    private final @Nullable Vector[] sorted;

    /** Arranges the rows, of which there is at least one. Keys come in the order they first appear, and so do ties. */
    Partitions(List<Batch> batches, Partitioning partitioning) {
        this.batches = batches;
        joined = new Vector[batches.getFirst().width()];
        sorted = new Vector[joined.length];
        table = new GroupTable(partitioning.keyTypes());
        List<Vector> numbers = new ArrayList<>();
        for (Batch batch : batches) {
            numbers.add(new IntVector(batch.size(), table.add(batch.select(partitioning.keys())), null));
        }
        IntVector keyOfRow = (IntVector) Vectors.concat(numbers);
        buckets = Buckets.of(keyOfRow.values(), keyOfRow.size(), table.size());

        Ordering ordering = partitioning.ordering();
        RowSort sort = new RowSort(unsorted(ordering.keys()), ordering.orders(), buckets.rows());
        for (int key = 0; key < buckets.count(); key++) {
            sort.sort(buckets.starts()[key], buckets.starts()[key + 1]);
        }
    }

    int size() {
        return buckets.rows().length;
    }

    /** The first sorted row of each key, and then the number of rows. */
    int[] starts() {
        return buckets.starts();
    }

    /** The unsorted position of each sorted row. */
    int[] order() {
        return buckets.rows();
    }

    /** The values of the keys with the given numbers. */
    Batch keys(int[] numbers, int from, int count) {
        return table.keys(numbers, from, count);
    }

    Batch unsorted(int... positions) {
        Vector[] columns = new Vector[positions.length];
        for (int i = 0; i < columns.length; i++) {
            int position = positions[i];
            Vector column = joined[position];
            if (column == null) {
                column = Vectors.concat(
                        batches.stream().map(batch -> batch.column(position)).toList());
                joined[position] = column;
            }
            columns[i] = column;
        }
        return new Batch(size(), columns);
    }

    Batch sorted(int... positions) {
        Vector[] columns = new Vector[positions.length];
        for (int i = 0; i < columns.length; i++) {
            Vector column = sorted[positions[i]];
            if (column == null) {
                column = unsorted(positions[i]).column(0).take(order(), size());
                sorted[positions[i]] = column;
            }
            columns[i] = column;
        }
        return new Batch(size(), columns);
    }

    /** A column of longs, in sorted order. */
    long[] sortedLongs(int position) {
        return sorted(position).longs(0);
    }
}
