package dev.mullion.engine.batch;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.spill.Scatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A sample of a sort key, by which its values are cut into ranges of about equal size. Each row draws a lot from its
 * position, and the least lots are kept, so the sample does not depend on threads or batches.
 */
public final class RangeSample {
    private static final int MAX_SIZE = 128 * KeyGroups.COUNT;

    private record Drawn(long lot, long prefix) {}

    private final Exchange.Range range;
    private final List<Drawn> drawn = new ArrayList<>();

    /** Halved whenever the sample has grown too large. */
    private volatile long greatestLot = Long.MAX_VALUE;

    public RangeSample(Exchange.Range range) {
        this.range = range;
    }

    /** Takes the rows that start at {@code position} of a part. Any thread may call this. */
    public void add(int part, long position, Batch batch) {
        long first = ((long) part << 40) + position;
        long greatest = greatestLot;
        int[] rows = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            rows[count] = row;
            count += lot(first + row) <= greatest ? 1 : 0;
        }
        if (count > 0) {
            keep(first, rows, RowSort.prefixes(batch.column(range.key()).take(rows, count), range.order()));
        }
    }

    public synchronized Scatter.Partitioner partitioner() {
        long[] leastPrefixes = leastPrefixes(sortedPrefixes());
        return batch -> assign(RowSort.prefixes(batch.column(range.key()), range.order()), leastPrefixes);
    }

    /** About how many of so many rows each range has. */
    public synchronized long[] bucketRows(long rows) {
        long[] sorted = sortedPrefixes();
        long[] counts = new long[KeyGroups.COUNT];
        for (int bucket : assign(sorted, leastPrefixes(sorted))) {
            counts[bucket]++;
        }
        return Arrays.stream(counts).map(count -> count * rows / sorted.length).toArray();
    }

    /** For {@link #merge} in another process: the greatest lot, and then each lot with its prefix. */
    public synchronized long[] toNumbers() {
        return LongStream.concat(
                        LongStream.of(greatestLot),
                        drawn.stream().flatMapToLong(each -> LongStream.of(each.lot, each.prefix)))
                .toArray();
    }

    /** Makes this the sample that it would be if it had also been given the other's rows. */
    public synchronized void merge(long[] other) {
        lower(Math.min(greatestLot, other[0]));
        for (int i = 1; i < other.length; i += 2) {
            keep(other[i], other[i + 1]);
        }
    }

    private long[] sortedPrefixes() {
        return drawn.stream().mapToLong(Drawn::prefix).sorted().toArray();
    }

    private static long[] leastPrefixes(long[] sorted) {
        long[] least = new long[KeyGroups.COUNT];
        Arrays.setAll(least, bucket -> sorted[bucket * sorted.length / KeyGroups.COUNT]);
        return least;
    }

    private synchronized void keep(long first, int[] rows, long[] prefixes) {
        for (int i = 0; i < prefixes.length; i++) {
            keep(lot(first + rows[i]), prefixes[i]);
        }
    }

    private void keep(long lot, long prefix) {
        if (lot <= greatestLot) {
            drawn.add(new Drawn(lot, prefix));
        }
        while (drawn.size() > MAX_SIZE) {
            lower(greatestLot / 2);
        }
    }

    private void lower(long greatest) {
        greatestLot = greatest;
        drawn.removeIf(each -> each.lot > greatest);
    }

    /** Multiples of the golden ratio spread evenly over any regular series of positions. */
    private static long lot(long position) {
        return (position * 0x9E3779B97F4A7C15L) >>> 1;
    }

    /** A binary search for all rows in step, so that no branch depends on the data. */
    private static int[] assign(long[] prefixes, long[] leastPrefixes) {
        int[] buckets = new int[prefixes.length];
        for (int half = leastPrefixes.length / 2; half > 0; half /= 2) {
            for (int row = 0; row < buckets.length; row++) {
                buckets[row] += prefixes[row] >= leastPrefixes[buckets[row] + half] ? half : 0;
            }
        }
        return buckets;
    }
}
