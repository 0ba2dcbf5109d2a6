package dev.mullion.engine.join;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The rows of a join's right side, listed by key. It is read-only, so threads may share it. */
final class JoinTable {
    private static final int ROWS_PER_STEP = 4096;

    private final GroupTable keys;
    private final Buckets buckets;

    /** The rows, and after them one of nulls if left rows are padded. */
    private final Batch rows;

    JoinTable(List<Batch> batches, JoinSpec spec) {
        List<Column> columns = spec.right().columns();
        List<Batch> all = new ArrayList<>(batches);
        all.add(nulls(columns, spec.kind().padsLeftRows() ? 1 : 0));
        Batch joined = Batch.concat(all);
        int size = joined.size() - all.getLast().size();
        rows = new Batch(
                joined.size(),
                Arrays.stream(joined.columns()).map(Vector::flatten).toArray(Vector[]::new));

        keys = new GroupTable(spec.keyTypes());
        Batch keyColumns = rows.select(spec.right().keys());
        int[] keyOfRow = new int[size];
        for (int from = 0; from < size; from += ROWS_PER_STEP) {
            int count = Math.min(ROWS_PER_STEP, size - from);
            System.arraycopy(keys.add(keyColumns.slice(from, count)), 0, keyOfRow, from, count);
        }
        // Rows with a null key that matches nothing go in one more bucket, to which no key leads.
        for (int key = 0; key < keyColumns.width(); key++) {
            boolean[] nulls = keyColumns.column(key).flatten().nulls();
            for (int row = 0; nulls != null && !spec.nullsMatch()[key] && row < size; row++) {
                keyOfRow[row] = nulls[row] ? keys.size() : keyOfRow[row];
            }
        }
        buckets = Buckets.of(keyOfRow, size, keys.size() + 1);
    }

    static Batch nulls(List<Column> columns, int size) {
        return new Batch(
                size,
                columns.stream()
                        .map(column -> Values.constant(column.type(), null, size))
                        .toArray(Vector[]::new));
    }

    /** The number of rows, which is also the position of the row of nulls. */
    int size() {
        return buckets.rows().length;
    }

    Buckets buckets() {
        return buckets;
    }

    /** The bucket of each key, or -1. */
    int[] find(Batch probe) {
        return keys.find(probe);
    }

    /** Some columns of some rows. Strings are not copied, and stay a dictionary for the steps that follow. */
    Batch take(int[] columns, int[] positions, int count) {
        Vector[] taken = new Vector[columns.length];
        for (int i = 0; i < taken.length; i++) {
            Vector column = rows.column(columns[i]);
            taken[i] = column instanceof BytesVector strings
                    ? new DictionaryVector(count, strings, positions)
                    : column.take(positions, count);
        }
        return new Batch(count, taken);
    }
}
