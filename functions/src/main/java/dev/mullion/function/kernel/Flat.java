package dev.mullion.function.kernel;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Opens the arguments of a kernel that is written on whole vectors. */
public final class Flat {
    private Flat() {}

    public static FlatVector[] columns(Batch arguments) {
        FlatVector[] columns = new FlatVector[arguments.width()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = arguments.column(i).flatten();
        }
        return columns;
    }

    /** The rows in which some argument is null. */
    public static boolean @Nullable [] nullInAny(Batch arguments) {
        boolean[] nulls = null;
        for (Vector column : arguments.columns()) {
            nulls = Nulls.union(nulls, column.flatten().nulls(), arguments.size());
        }
        return nulls;
    }
}
