package dev.mullion.engine.join;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.spill.Positions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Remembers which numbered left rows have met a partner, over several passes through the same batches. */
final class Partnered {
    private final List<BitSet> byBatch = new ArrayList<>();

    /** Of the batch that was read last. */
    private BitSet marks = new BitSet();

    private long[] positions = new long[0];
    private int size;

    /** One pass through the rows, or through those that have no partner yet. */
    BatchReader follow(BatchReader rows, boolean skipsPartnered) {
        return new BatchReader() {
            private int index;

            @Override
            public @Nullable Batch next() {
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    enter(index++, batch);
                    Batch wanted = skipsPartnered ? alone(batch) : batch;
                    if (wanted.size() > 0) {
                        return wanted;
                    }
                }
                return null;
            }
        };
    }

    /** Marks those rows of the current batch that the numbered results come from. */
    void mark(Batch results) {
        long[] found = Positions.of(results);
        int row = 0;
        for (int i = 0; i < results.size(); i++) {
            if (i == 0 || found[i] != found[i - 1]) {
                row = Arrays.binarySearch(positions, row, size, found[i]);
                if (row < 0) {
                    return; // These are right rows without a partner.
                }
                marks.set(row);
            }
        }
    }

    private void enter(int index, Batch batch) {
        if (index == byBatch.size()) {
            byBatch.add(new BitSet());
        }
        marks = byBatch.get(index);
        positions = Positions.of(batch);
        size = batch.size();
    }

    private Batch alone(Batch batch) {
        int[] rows = IntStream.range(0, size).filter(row -> !marks.get(row)).toArray();
        return batch.take(rows, rows.length);
    }
}
