package dev.mullion.function.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.kernel.Merges;
import dev.mullion.function.kernel.Ranges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Aggregates many overlapping ranges of one sequence, at a constant cost for each element and range, by merging alone.
 * Nothing is ever subtracted, so doubles stay exact and any aggregate works.
 *
 * <p>This is the two-stack method, planned for many ranges at once. A pivot splits each range: the elements before it
 * are summed from the right, those after it from the left, and the range is one sum of each kind. When a range starts
 * at or after the pivot, the pivot moves to its end.
 */
public final class RangeAggregates {
    /** Few enough that the accumulators stay in the cache. It is fixed, so sums do not depend on the batch size. */
    private static final int RANGES_PER_ROUND = 4096;

    /** The sequence whose ranges are aggregated. */
    public interface Elements {
        /** Puts the {@code count} elements from {@code from} into the empty groups 0 and on of {@code target}. */
        void load(Accumulator target, int from, int count);
    }

    private final Aggregator aggregator;
    private final Elements elements;
    private final Ranges ranges;
    private final Merges prefixes = new Merges();
    private final Merges suffixes = new Merges();
    private final Merges results = new Merges();

    private RangeAggregates(Aggregator aggregator, Elements elements, Ranges ranges) {
        this.aggregator = aggregator;
        this.elements = elements;
        this.ranges = ranges;
    }

    /** As {@link #of}, where each element is one row of arguments. */
    public static Vector ofRows(Aggregator aggregator, Batch rows, Ranges ranges) {
        return of(
                aggregator, (target, from, count) -> target.add(Rows.range(0, count), rows.slice(from, count)), ranges);
    }

    /** As {@link #of}, where the elements are {@code groups} of {@code source}. */
    public static Vector ofGroups(Aggregator aggregator, Accumulator source, int[] groups, Ranges ranges) {
        Elements elements = (target, from, count) ->
                target.merge(Rows.range(0, count), source, Arrays.copyOfRange(groups, from, from + count), count);
        return aggregator.overGroups(source, groups, ranges).orElseGet(() -> of(aggregator, elements, ranges));
    }

    /** The aggregate of each range, of which there is at least one. */
    public static Vector of(Aggregator aggregator, Elements elements, Ranges ranges) {
        RangeAggregates rounds = new RangeAggregates(aggregator, elements, ranges);
        List<Vector> parts = new ArrayList<>();
        for (int first = 0; first < ranges.size(); ) {
            // A round loads its first range anew, so it must be as long as that range to keep the cost constant.
            int length = Math.max(RANGES_PER_ROUND, ranges.ends()[first] - ranges.starts()[first]);
            int count = Math.min(length, ranges.size() - first);
            parts.add(rounds.aggregate(first, count));
            first += count;
        }
        return Vectors.concat(parts);
    }

    /** Groups {@code [0, span)} hold the elements and then their suffix sums, and the next {@code span} the prefix sums. */
    private Vector aggregate(int first, int count) {
        int base = ranges.starts()[first];
        int span = Math.max(0, ranges.ends()[first + count - 1] - base);
        int[] resultOfRange = new int[count];
        int distinct = plan(first, resultOfRange, base, span);

        Accumulator sums = aggregator.create();
        sums.ensureGroups(2 * span);
        if (span > 0) {
            elements.load(sums, base, span);
        }
        prefixes.run(sums, sums);
        suffixes.run(sums, sums); // Second, because it overwrites the elements.
        Accumulator totals = aggregator.create();
        totals.ensureGroups(distinct);
        results.run(totals, sums);
        Vector values = totals.result(distinct);
        return distinct == count ? values : values.take(resultOfRange, count);
    }

    /** Lists the merges, and returns the number of results. Equal neighbours, such as peers, share one. */
    private int plan(int first, int[] resultOfRange, int base, int span) {
        prefixes.clear();
        prefixes.reserve(2 * span);
        suffixes.clear();
        suffixes.reserve(span);
        results.clear();
        results.reserve(2 * resultOfRange.length);
        int[] starts = ranges.starts();
        int[] ends = ranges.ends();
        int distinct = 0;
        int lastStart = -1;
        int lastEnd = -1;
        int pivot = -1;
        int prefixEnd = 0;
        for (int i = 0; i < resultOfRange.length; i++) {
            int start = starts[first + i] - base;
            int end = ends[first + i] - base;
            distinct += start == lastStart && end == lastEnd ? 0 : 1;
            resultOfRange[i] = distinct - 1;
            if ((start == lastStart && end == lastEnd) || end <= start) {
                lastStart = start;
                lastEnd = end;
                continue;
            }
            lastStart = start;
            lastEnd = end;
            if (start > pivot) {
                pivot = ranges.growing() ? start : end;
                prefixEnd = pivot;
                for (int element = pivot - 2; element >= start; element--) {
                    suffixes.add(element, element + 1);
                }
            }
            for (; prefixEnd < end; prefixEnd++) {
                if (prefixEnd > pivot) {
                    prefixes.add(span + prefixEnd, span + prefixEnd - 1);
                }
                prefixes.add(span + prefixEnd, prefixEnd);
            }
            if (start < pivot) {
                results.add(distinct - 1, start);
            }
            if (end > pivot) {
                results.add(distinct - 1, span + end - 1);
            }
        }
        return distinct;
    }
}
