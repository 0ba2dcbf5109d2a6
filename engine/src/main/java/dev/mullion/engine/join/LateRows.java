package dev.mullion.engine.join;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.engine.operator.OperatorContext;

/** Sorts out the rows that come too late to be joined. */
final class LateRows {
    private LateRows() {}

    /**
     * Drops the rows that meet a watermark above their limit, and gives the others with the limit in one more column.
     *
     * @param limits null for a row that is never late
     * @param before the watermark before the batch
     */
    static Batch drop(OperatorContext context, int input, Batch batch, FlatVector limits, long before) {
        long[] values = Sortable.words(limits);
        long[] watermarks = batch.steps().perRow(before, batch.size());
        int[] punctual = new int[batch.size()];
        int[] late = new int[batch.size()];
        int kept = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (values[row] >= watermarks[row] || limits.isNull(row)) {
                punctual[kept++] = row;
            } else {
                late[row - kept] = row;
            }
        }
        if (kept == batch.size()) {
            return batch.append(limits);
        }
        context.dropLate(input, batch.take(late, batch.size() - kept));
        return batch.append(limits).take(punctual, kept);
    }
}
