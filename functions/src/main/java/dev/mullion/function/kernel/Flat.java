package dev.mullion.function.kernel;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;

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
}
