package dev.mullion.planner.estimate;

import dev.mullion.columns.scan.ColumnStatistics;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;

/**
 * A guess at the values of a column. Its origin is the table or the aggregation that the column comes from.
 *
 * @param isMeasured whether statistics stand behind {@code distinct}. Without any, each row has a value of its own.
 * @param min NaN unless the values are numbers with known bounds
 */
public record Spread(
        double distinct, double distinctAtOrigin, double rowsAtOrigin, boolean isMeasured, double min, double max) {
    /** A column with this share of distinct values is taken for a key of its origin. */
    private static final double NEARLY_ALL = 0.9;

    static Spread unknown(double rows) {
        return new Spread(rows, rows, rows, false, Double.NaN, Double.NaN);
    }

    static Spread of(ColumnStatistics statistics, DataType type, double rows) {
        double distinct = statistics.distinct();
        double numbers = statistics.max() - statistics.min() + 1;
        if (isDiscrete(type) && !(distinct <= numbers) && !Double.isNaN(numbers)) {
            distinct = numbers;
        }
        boolean isMeasured = !Double.isNaN(distinct);
        distinct = isMeasured ? Math.max(1, Math.min(distinct, rows)) : rows;
        return new Spread(distinct, distinct, rows, isMeasured, statistics.min(), statistics.max());
    }

    static boolean isDiscrete(DataType type) {
        return type.isIntegral() || type == ScalarType.DATE;
    }

    static boolean isKey(double distinct, double rows) {
        return distinct >= NEARLY_ALL * rows;
    }

    Spread atMost(double values) {
        return values >= distinct
                ? this
                : new Spread(Math.max(1, values), distinctAtOrigin, rowsAtOrigin, isMeasured, min, max);
    }

    Spread between(double least, double greatest) {
        return new Spread(distinct, distinctAtOrigin, rowsAtOrigin, isMeasured, least, greatest);
    }

    /** The values of the rows of both. */
    Spread or(Spread other) {
        return new Spread(
                Math.max(distinct, other.distinct),
                Math.max(distinctAtOrigin, other.distinctAtOrigin),
                rowsAtOrigin + other.rowsAtOrigin,
                isMeasured && other.isMeasured,
                Math.min(min, other.min),
                Math.max(max, other.max));
    }

    /** The same values as a key of an aggregation that has so many groups. */
    Spread grouped(double groups) {
        return new Spread(Math.min(distinct, groups), Math.min(distinct, groups), groups, isMeasured, min, max);
    }
}
