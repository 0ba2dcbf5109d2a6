package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Rows that are due, made a batch at a time as they are asked for. */
public final class Output {
    /** Makes {@code count} of the rows, starting at {@code from}. */
    public interface Slices {
        Batch slice(int from, int count);
    }

    private final int batchSize;
    private @Nullable Slices slices;
    private int position;
    private int size;

    public Output(OperatorContext context) {
        batchSize = context.batchSize();
    }

    /** Replaces the rows, once the earlier ones have been polled. */
    public void set(int rows, Slices source) {
        slices = source;
        position = 0;
        size = rows;
    }

    public void set(Batch rows) {
        set(rows.size(), rows::slice);
    }

    public @Nullable Batch poll() {
        if (slices == null || position == size) {
            slices = null;
            return null;
        }
        int count = Math.min(batchSize, size - position);
        position += count;
        return slices.slice(position - count, count);
    }
}
