package dev.mullion.engine.batch;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.spill.Scatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A sample of a sort key, by which its values are cut into ranges of about equal size. Each row draws a lot from its
 * position, and the least lots are kept, so the sample does not depend on threads or batches.
 */
public final class RangeSample {
    private static final int MAX_SIZE = 128 * KeyGroups.COUNT;

    /** Strings are told apart by so many words, since names and addresses often share their first ones. */
    private static final int TEXT_DEPTH = 6;

    private record Drawn(long lot, long[] prefix) {}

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
            Vector keys = batch.column(range.key()).take(rows, count);
            keep(first, rows, prefixes(keys, keys.layout() == Layout.BYTES ? TEXT_DEPTH : 1));
        }
    }

    public synchronized Scatter.Partitioner partitioner() {
        long[][] least = leastPrefixes(sortedPrefixes());
        return batch -> assign(prefixes(batch.column(range.key()), least.length), least);
    }

    /** About how many of so many rows each range has. */
    public synchronized long[] bucketRows(long rows) {
        List<long[]> sorted = sortedPrefixes();
        long[][] least = leastPrefixes(sorted);
        long[] counts = new long[KeyGroups.COUNT];
        for (int bucket : assign(byDepth(sorted, least.length), least)) {
            counts[bucket]++;
        }
        return Arrays.stream(counts).map(count -> count * rows / sorted.size()).toArray();
    }

    /** For {@link #merge} in another process: the greatest lot, the words of a prefix, and then each lot with its prefix. */
    public synchronized long[] toNumbers() {
        return LongStream.concat(
                        LongStream.of(greatestLot, drawn.isEmpty() ? 0 : drawn.getFirst().prefix.length),
                        drawn.stream()
                                .flatMapToLong(
                                        each -> LongStream.concat(LongStream.of(each.lot), Arrays.stream(each.prefix))))
                .toArray();
    }

    /** Makes this the sample that it would be if it had also been given the other's rows. */
    public synchronized void merge(long[] other) {
        lower(Math.min(greatestLot, other[0]));
        int depth = (int) other[1];
        for (int i = 2; i < other.length; i += 1 + depth) {
            keep(other[i], Arrays.copyOfRange(other, i + 1, i + 1 + depth));
        }
    }

    /** An array for each depth. */
    private long[][] prefixes(Vector keys, int depths) {
        long[][] prefixes = new long[depths][];
        Arrays.setAll(prefixes, depth -> RowSort.prefixes(keys, range.order(), depth));
        return prefixes;
    }

    private List<long[]> sortedPrefixes() {
        return drawn.stream().map(Drawn::prefix).sorted(Arrays::compare).toList();
    }

    /** Where each range starts, to the depth that it takes to tell them apart. */
    private static long[][] leastPrefixes(List<long[]> sorted) {
        List<long[]> least = IntStream.range(0, KeyGroups.COUNT)
                .mapToObj(bucket -> sorted.get(bucket * sorted.size() / KeyGroups.COUNT))
                .toList();
        int deepest = 0;
        for (int bucket = 1; bucket < least.size(); bucket++) {
            deepest = Math.max(deepest, Arrays.mismatch(least.get(bucket - 1), least.get(bucket)));
        }
        return byDepth(least, deepest + 1);
    }

    private static long[][] byDepth(List<long[]> prefixes, int depths) {
        long[][] words = new long[depths][];
        Arrays.setAll(
                words,
                depth -> prefixes.stream().mapToLong(prefix -> prefix[depth]).toArray());
        return words;
    }

    private synchronized void keep(long first, int[] rows, long[][] prefixes) {
        for (int i = 0; i < prefixes[0].length; i++) {
            long[] prefix = new long[prefixes.length];
            for (int depth = 0; depth < prefix.length; depth++) {
                prefix[depth] = prefixes[depth][i];
            }
            keep(lot(first + rows[i]), prefix);
        }
    }

    private void keep(long lot, long[] prefix) {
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
    private static int[] assign(long[][] prefixes, long[][] least) {
        int[] buckets = new int[prefixes[0].length];
        int[] steps = new int[buckets.length];
        for (int half = KeyGroups.COUNT / 2; half > 0; half /= 2) {
            Arrays.fill(steps, half);
            for (int depth = least.length - 1; depth >= 0; depth--) {
                compare(prefixes[depth], least[depth], buckets, half, steps);
            }
            for (int row = 0; row < buckets.length; row++) {
                buckets[row] += steps[row];
            }
        }
        return buckets;
    }

    /** A row takes the step if its word is above the bound's and not if it is below. On a tie, the deeper words stand. */
    private static void compare(long[] words, long[] bounds, int[] buckets, int half, int[] steps) {
        for (int row = 0; row < buckets.length; row++) {
            int order = Long.compare(words[row], bounds[buckets[row] + half]);
            steps[row] = (steps[row] | (half & (-order >> 31))) & ~(order >> 31);
        }
    }
}
