package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Growth;

/** Reads which rows of a batch are added, rather than withdrawn. */
public final class Signs {
    private Signs() {}

    /** The last column of an input that {@code updates}. Any other input only adds. */
    public static boolean[] of(Batch batch, boolean updates) {
        return updates
                ? ((BooleanVector) batch.column(batch.width() - 1).flatten()).values()
                : Growth.ensure(new boolean[0], batch.size(), true);
    }
}
