package dev.mullion.columns.vector;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arrays of null flags, where no array at all means that no row is null. */
public final class Nulls {
    private Nulls() {}

    /** A vector's flags, found without flattening its values. They may be the vector's own array. */
    public static boolean @Nullable [] of(Vector column) {
        if (column instanceof DictionaryVector encoded) {
            return take(encoded.dictionary().nulls(), encoded.ids(), 0, column.size());
        }
        if (column instanceof FlatVector flat) {
            return flat.nulls();
        }
        if (column.size() == 0 || !column.isNull(0)) {
            return null;
        }
        boolean[] all = new boolean[column.size()];
        Arrays.fill(all, true);
        return all;
    }

    /** The rows in which any column is null. The result may be a column's own array. */
    public static boolean @Nullable [] inAny(Batch rows) {
        boolean[] nulls = null;
        for (Vector column : rows.columns()) {
            nulls = union(nulls, of(column), rows.size());
        }
        return nulls;
    }

    /** The rows that are null in either. The result may be one of the arguments. */
    public static boolean @Nullable [] union(boolean @Nullable [] a, boolean @Nullable [] b, int size) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        boolean[] union = new boolean[size];
        for (int row = 0; row < size; row++) {
            union[row] = a[row] | b[row];
        }
        return union;
    }

    /** The flags if any is set, so that later loops can take their path without nulls. */
    public static boolean @Nullable [] ifAny(boolean[] flags, int size) {
        for (int row = 0; row < size; row++) {
            if (flags[row]) {
                return flags;
            }
        }
        return null;
    }

    static boolean @Nullable [] take(boolean @Nullable [] flags, int[] rows, int from, int count) {
        return flags == null ? null : ifAny(Rows.pick(flags, rows, from, count), count);
    }

    static boolean @Nullable [] concat(List<FlatVector> parts, int total) {
        boolean[] joined = null;
        int position = 0;
        for (FlatVector part : parts) {
            boolean[] flags = part.nulls();
            if (flags != null) {
                joined = joined == null ? new boolean[total] : joined;
                System.arraycopy(flags, 0, joined, position, part.size());
            }
            position += part.size();
        }
        return joined;
    }
}
