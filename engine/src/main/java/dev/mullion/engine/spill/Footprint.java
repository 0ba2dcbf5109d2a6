package dev.mullion.engine.spill;

import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.vector.Batch;

/**
 * The memory that an operator needs to work on rows, at a guess: the rows, a copy in one piece and a rearranged one, and
 * for each row its place in a sort or a hash table.
 */
public final class Footprint {
    private static final int COPIES = 3;
    private static final int BYTES_PER_ROW = 40;

    private Footprint() {}

    public static long of(Batch rows) {
        return of(rows.size(), BatchSizes.flat(rows));
    }

    public static long of(long rows, long flatBytes) {
        return COPIES * flatBytes + BYTES_PER_ROW * rows;
    }
}
