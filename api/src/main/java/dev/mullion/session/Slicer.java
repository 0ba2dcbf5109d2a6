package dev.mullion.session;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some columns of stored batches, in batches of at most the size that a job asks for. */
public final class Slicer implements BatchReader {
    private final BatchReader stored;
    private final int[] fields;
    private final int batchSize;
    private @Nullable Batch current = new Batch(0);
    private int position;

    public Slicer(BatchReader stored, List<Integer> fields, int batchSize) {
        this.stored = stored;
        this.fields = fields.stream().mapToInt(Integer::intValue).toArray();
        this.batchSize = batchSize;
    }

    @Override
    public @Nullable Batch next() {
        while (current != null && position == current.size()) {
            current = stored.next();
            position = 0;
        }
        if (current == null) {
            return null;
        }
        int count = Math.min(batchSize, current.size() - position);
        position += count;
        return current.select(fields).slice(position - count, count);
    }
}
