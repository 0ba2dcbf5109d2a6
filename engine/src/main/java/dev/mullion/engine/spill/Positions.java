package dev.mullion.engine.spill;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.operator.OperatorContext;
import java.util.List;

/** Numbers the rows of an input in one more column, by which results that were made apart get their order back. */
public final class Positions {
    private long next;

    public Positions(long first) {
        next = first;
    }

    /** The next rows, followed by their positions. */
    public Batch appendTo(Batch batch) {
        long[] positions = new long[batch.size()];
        for (int row = 0; row < positions.length; row++) {
            positions[row] = next + row;
        }
        next += positions.length;
        return append(batch, positions);
    }

    public static Batch append(Batch batch, long[] positions) {
        return batch.append(new LongVector(batch.size(), positions, null));
    }

    public static long[] of(Batch numbered) {
        return numbered.longs(numbered.width() - 1);
    }

    public static Batch removeFrom(Batch numbered) {
        return numbered.selectRange(0, numbered.width() - 1);
    }

    /** For runs of numbered rows, each in the order of its positions. */
    public static SortedRuns newRuns(OperatorContext context, BatchStore store) {
        return new SortedRuns(
                context,
                store,
                batch -> batch.selectRange(batch.width() - 1, batch.width()),
                List.of(SortOrder.ASCENDING));
    }
}
