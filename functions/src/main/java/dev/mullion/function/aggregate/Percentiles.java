package dev.mullion.function.aggregate;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Ranges;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Exact percentiles, which lie on the line between the two nearest values. A second argument, if there is one, says
 * how many times its row counts.
 *
 * @param layout the layout of one percentile. Intervals are cut off to whole months or microseconds.
 * @param asArray whether the result is an array of the percentiles, rather than the only one
 * @param discrete whether a percentile is instead the first value by which its fraction is reached
 */
record Percentiles(List<Double> fractions, Layout layout, boolean asArray, boolean discrete, boolean descending)
        implements Summary {
    private static final Condition NEGATIVE_FREQUENCY =
            new Condition("NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION", "22003");

    /** In how many frames a row must be, on average, for one sort to cost less than a selection in each frame. */
    private static final int OVERLAP_WORTH_SORTING = 8;

    @Override
    public Vector of(RowLists lists) {
        Batch rows = lists.rows();
        OrderStatistics values = rows.width() == 1
                ? new Quickselect(Doubles.of(rows.column(0)), rows.size())
                : new WeightedValues(rows.column(0), frequencies(rows.column(1)));
        int[] offsets = lists.offsets();
        return of(values, new Ranges(lists.groups(), offsets, Arrays.copyOfRange(offsets, 1, offsets.length), true));
    }

    @Override
    public Optional<Vector> overFrames(Batch arguments, Ranges frames) {
        long rowsRead = 0;
        for (int i = 1; i < frames.size(); i++) {
            boolean repeats = frames.starts()[i] == frames.starts()[i - 1] && frames.ends()[i] == frames.ends()[i - 1];
            rowsRead += repeats ? 0 : Math.max(0, frames.ends()[i] - frames.starts()[i]);
        }
        return arguments.width() == 1 && rowsRead > (long) OVERLAP_WORTH_SORTING * arguments.size()
                ? Optional.of(of(new SlidingRanks(arguments.column(0).flatten()), frames))
                : Optional.empty();
    }

    private Vector of(OrderStatistics values, Ranges ranges) {
        int groups = ranges.size();
        double[] results = new double[Math.multiplyExact(groups, fractions.size())];
        int[] offsets = new int[groups + 1];
        boolean[] nulls = new boolean[groups];
        int size = 0;
        for (int group = 0; group < groups; group++) {
            long count = values.focus(ranges.starts()[group], ranges.ends()[group]);
            nulls[group] = count == 0 || fractions.isEmpty();
            for (double fraction : fractions) {
                results[size++] = count == 0 ? 0 : percentile(values, count, fraction);
            }
            offsets[group + 1] = size;
        }
        FlatVector percentiles = toVector(results);
        return asArray
                ? new ArrayVector(groups, percentiles, offsets, Nulls.ifAny(nulls, groups))
                : percentiles.withNulls(Nulls.ifAny(nulls, groups));
    }

    private double percentile(OrderStatistics values, long count, double fraction) {
        double position = discrete ? Math.max(0, Math.ceil(count * fraction) - 1) : (double) (count - 1) * fraction;
        long lower = (long) Math.floor(position);
        long higher = (long) Math.ceil(position);
        double low = values.at(descending ? count - 1 - lower : lower);
        double high = higher == lower ? low : values.at(descending ? count - 1 - higher : higher);
        return low == high ? low : ((double) higher - position) * low + (position - (double) lower) * high;
    }

    private static long[] frequencies(Vector column) {
        long[] frequencies = Sortable.words(column.flatten());
        for (int row = 0; row < column.size(); row++) {
            if (frequencies[row] < 0) {
                throw NEGATIVE_FREQUENCY.error("A frequency of percentile is %d, below zero.", frequencies[row]);
            }
        }
        return frequencies;
    }

    private FlatVector toVector(double[] results) {
        if (layout == Layout.DOUBLE) {
            return new DoubleVector(results.length, results, null);
        }
        long[] whole = new long[results.length];
        Arrays.setAll(whole, row -> (long) results[row]);
        return Words.toVector(layout, whole, whole.length, null);
    }
}
