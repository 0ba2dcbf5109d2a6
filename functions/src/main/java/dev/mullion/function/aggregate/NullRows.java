package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Finds the rows that an aggregate skips, without flattening its arguments. */
final class NullRows {
    private NullRows() {}

    /** The rows in which any column is null. */
    static boolean @Nullable [] of(Batch arguments) {
        boolean[] nulls = null;
        for (Vector column : arguments.columns()) {
            nulls = Nulls.union(nulls, of(column), arguments.size());
        }
        return nulls;
    }

    static boolean @Nullable [] of(Vector column) {
        if (column instanceof DictionaryVector encoded) {
            boolean[] entries = encoded.dictionary().nulls();
            return entries == null ? null : Rows.pick(entries, encoded.ids(), 0, column.size());
        }
        return column instanceof ConstantVector && !column.isNull(0)
                ? null
                : column.flatten().nulls();
    }

    /** Writes the rows that are not null to {@code rows}, and returns how many they are. */
    static int others(boolean @Nullable [] nulls, int[] rows) {
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            rows[count] = row;
            count += nulls != null && nulls[row] ? 0 : 1;
        }
        return count;
    }
}
