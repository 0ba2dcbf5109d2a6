package dev.mullion.flink.batch;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.batch.RangeSample;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.spill.Scatter;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one input of a hash or range exchange has given: the rows in each key group, or a sample of the key. */
final class Census {
    private final Exchange exchange;
    private final @Nullable RangeSample sample;
    private final long[] rows = new long[KeyGroups.COUNT];
    private int parts;

    /** @param parts of the stage that gives the rows, if they are known */
    Census(Exchange exchange, int parts) {
        this.exchange = exchange;
        this.parts = parts;
        sample = exchange instanceof Exchange.Range range ? new RangeSample(range) : null;
    }

    /** Takes the rows that start at {@code position} of a part. */
    void add(int part, long position, Batch batch) {
        if (sample == null) {
            for (int group : keyGroups(batch)) {
                rows[group]++;
            }
        } else {
            rows[0] += batch.size();
            sample.add(part, position, batch);
        }
    }

    /** One column: the parts, the rows, and the sample. */
    Batch toBatch() {
        long[] numbers = Stream.of(new long[] {parts}, rows, sample == null ? new long[0] : sample.toNumbers())
                .flatMapToLong(LongStream::of)
                .toArray();
        return new Batch(numbers.length, new LongVector(numbers.length, numbers, null));
    }

    /** Adds what another subtask has counted. */
    void merge(Batch other) {
        long[] numbers = ((LongVector) other.column(0)).values();
        parts = (int) numbers[0];
        Arrays.setAll(rows, bucket -> rows[bucket] + numbers[1 + bucket]);
        if (sample != null) {
            sample.merge(Arrays.copyOfRange(numbers, 1 + rows.length, other.size()));
        }
    }

    int parts() {
        return parts;
    }

    long rows() {
        return LongStream.of(rows).sum();
    }

    long[] bucketRows() {
        return sample == null ? rows : sample.bucketRows(rows());
    }

    Scatter.Partitioner partitioner() {
        return sample == null ? this::keyGroups : sample.partitioner();
    }

    private int[] keyGroups(Batch batch) {
        return ((Exchange.Hash) exchange).keyGroups(batch);
    }
}
