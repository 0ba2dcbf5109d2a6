package dev.mullion.columns.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arrays of null flags, where no array at all means that no row is null. */
public final class Nulls {
    private Nulls() {}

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
