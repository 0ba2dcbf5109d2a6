package dev.mullion.engine.local;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.KeyGroups;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Cuts the values of a sort key into ranges of about equal size, judging by a sample. */
final class RangePartitioner implements Shuffle.Partitioner {
    private static final int SAMPLES = 64 * KeyGroups.COUNT;

    private final Exchange.Range range;

    /** The least prefix of each bucket but the first. */
    private final long[] bounds = new long[KeyGroups.COUNT];

    RangePartitioner(Exchange.Range range, List<Batch> batches, long rows) {
        this.range = range;
        long stride = Math.max(1, rows / SAMPLES);
        LongStream.Builder sample = LongStream.builder();
        long next = 0;
        for (Batch batch : batches) {
            for (; next < batch.size(); next += stride) {
                sample.add(RowSort.prefixes(batch.column(range.key()).slice((int) next, 1), range.order())[0]);
            }
            next -= batch.size();
        }
        long[] sorted = sample.build().sorted().toArray();
        Arrays.setAll(bounds, bucket -> sorted[bucket * sorted.length / bounds.length]);
    }

    @Override
    public int[] assign(Batch batch) {
        long[] prefixes = RowSort.prefixes(batch.column(range.key()), range.order());
        int[] buckets = new int[prefixes.length];
        // A binary search for all rows in step, so that no branch depends on the data.
        for (int half = bounds.length / 2; half > 0; half /= 2) {
            for (int row = 0; row < buckets.length; row++) {
                buckets[row] += prefixes[row] >= bounds[buckets[row] + half] ? half : 0;
            }
        }
        return buckets;
    }
}
