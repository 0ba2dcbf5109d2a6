package dev.mullion.columns.scan;

import java.util.List;

/**
 * What stored metadata says of a column's values. It serves estimates only, so it may come from a sample. A number that
 * is not known is NaN.
 *
 * @param min the least value, if the values are boxed as numbers
 */
public record ColumnStatistics(double distinct, double min, double max) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(Double.NaN, Double.NaN, Double.NaN);

    /** Parts whose values overlap are taken to repeat the same values, and parts that lie side by side to have their own. */
    public static ColumnStatistics combine(List<ColumnStatistics> parts) {
        if (parts.isEmpty()) {
            return UNKNOWN;
        }
        double distinct = 0;
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        double widths = 0;
        for (ColumnStatistics part : parts) {
            distinct = Math.max(distinct, part.distinct);
            min = Math.min(min, part.min);
            max = Math.max(max, part.max);
            widths += part.max - part.min + 1;
        }
        double sideBySide = (max - min + 1) * parts.size() / widths;
        return new ColumnStatistics(Double.isNaN(sideBySide) ? distinct : distinct * sideBySide, min, max);
    }
}
