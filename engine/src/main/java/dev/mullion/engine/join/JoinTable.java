package dev.mullion.engine.join;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.key.DenseKeys;
import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The rows of a join's right side, listed by key. It is read-only, so threads may share it. */
final class JoinTable {
    private static final int ROWS_PER_STEP = 4096;

    private final Function<Batch, int[]> finder;
    private final Buckets buckets;
    private final boolean hasOneRowForEachKey;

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
                Arrays.stream(joined.columns())
                        .map(column -> column.layout() == Layout.BYTES ? column : column.flatten())
                        .toArray(Vector[]::new));

        Batch keyColumns = rows.select(spec.right().keys());
        boolean isPlain = keyColumns.width() == 1 && !spec.nullsMatch()[0];
        Optional<DenseKeys> dense = isPlain ? DenseKeys.of(keyColumns.column(0).flatten()) : Optional.empty();
        if (dense.isPresent()) {
            DenseKeys ranks = dense.get();
            finder = probe -> ranks.find(probe.column(0));
            buckets = bucketsOf(finder.apply(keyColumns), size, ranks.size(), keyColumns, spec);
        } else {
            GroupTable keys = new GroupTable(spec.keyTypes());
            int[] keyOfRow = new int[size];
            for (int from = 0; from < size; from += ROWS_PER_STEP) {
                int count = Math.min(ROWS_PER_STEP, size - from);
                System.arraycopy(keys.add(keyColumns.slice(from, count)), 0, keyOfRow, from, count);
            }
            finder = keys::find;
            buckets = bucketsOf(keyOfRow, size, keys.size(), keyColumns, spec);
        }
        hasOneRowForEachKey = IntStream.range(0, buckets.count() - 1).allMatch(key -> buckets.size(key) == 1);
    }

    /** Rows with a null key that matches nothing go in one more bucket, to which no key leads. */
    private static Buckets bucketsOf(int[] keyOfRow, int size, int keyCount, Batch keyColumns, JoinSpec spec) {
        for (int key = 0; key < keyColumns.width(); key++) {
            boolean[] nulls = keyColumns.column(key).flatten().nulls();
            for (int row = 0; nulls != null && !spec.nullsMatch()[key] && row < size; row++) {
                keyOfRow[row] = nulls[row] ? keyCount : keyOfRow[row];
            }
        }
        return Buckets.of(keyOfRow, size, keyCount + 1);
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

    boolean hasOneRowForEachKey() {
        return hasOneRowForEachKey;
    }

    /** The bucket of each key, or -1. */
    int[] find(Batch probe) {
        return finder.apply(probe);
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
