package dev.mullion.formats.parquet;

import dev.mullion.columns.scan.ColumnStatistics;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.parquet.column.Conversion;
import dev.mullion.formats.parquet.column.HybridCalendar;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.page.PlainValues;
import dev.mullion.formats.parquet.schema.Meaning;
import dev.mullion.formats.parquet.schema.Shape;
import dev.mullion.formats.parquet.schema.StoredType;
import dev.mullion.time.Micros;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Reads what a footer says of one column's values in each row group. */
record ChunkStatistics(Footer footer, Shape.Column column) {
    /** The least and the greatest value, boxed as {@link Values} does. A string stays bytes, since a shortened one may end inside a character. */
    record Bounds(Object min, Object max) {}

    @Nullable
    Statistics of(RowGroup group) {
        return footer.columnMetadata(group, column.leaf().column()).statistics;
    }

    /** Null unless the bounds are in the order of the column's SQL type. */
    @Nullable
    Bounds bounds(RowGroup group) {
        Statistics statistics = of(group);
        if (statistics == null || footer.hasUnknownOrder(column.leaf().column())) {
            return null;
        }
        boolean isCurrent = statistics.isSetMin_value() && statistics.isSetMax_value();
        if (!isOrdered(
                column.leaf(), isCurrent && footer.declaresOrder(column.leaf().column()))) {
            return null;
        }
        Object min = decode(isCurrent ? statistics.getMin_value() : statistics.getMin());
        Object max = decode(isCurrent ? statistics.getMax_value() : statistics.getMax());
        // Rebasing does not keep the order of ancient timestamps.
        boolean isAncient = column.leaf().hybridZone() != null
                && min instanceof Long micros
                && micros < HybridCalendar.FIRST_COMMON_MICROSECOND + Micros.PER_DAY;
        return min == null || max == null || isAncient ? null : new Bounds(min, max);
    }

    ColumnStatistics summary(RowGroup group) {
        Statistics statistics = of(group);
        double distinct =
                statistics != null && statistics.distinct_count > 0 ? (double) statistics.distinct_count : Double.NaN;
        return bounds(group) instanceof Bounds(Number min, Number max)
                ? new ColumnStatistics(distinct, min.doubleValue(), max.doubleValue())
                : new ColumnStatistics(distinct, Double.NaN, Double.NaN);
    }

    RowSpan.Extent extent(RowGroup group) {
        return bounds(group) instanceof Bounds(Number min, Number max)
                        && (min instanceof Integer || min instanceof Long)
                        && min.longValue() <= max.longValue()
                ? new RowSpan.Extent(min.longValue(), max.longValue())
                : RowSpan.Extent.UNKNOWN;
    }

    /**
     * Without a declared order the bounds were compared as signed. Some writers also compared the bytes of decimals
     * that way under a declared order.
     */
    private static boolean isOrdered(StoredType.Leaf leaf, boolean isDeclared) {
        return switch (leaf.storage().type()) {
            case BOOLEAN, FLOAT, DOUBLE -> true;
            case INT32, INT64 -> isDeclared || leaf.meaning() != Meaning.UNSIGNED;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> isDeclared && leaf.meaning() == Meaning.SAME;
            case INT96 -> false;
        };
    }

    private @Nullable Object decode(byte @Nullable [] bound) {
        FlatVector stored =
                bound == null ? null : PlainValues.statistic(column.leaf().storage(), bound);
        if (stored == null) {
            return null;
        }
        try {
            DataType type = column.type() == ScalarType.STRING ? ScalarType.BINARY : column.type();
            return Values.get(Conversion.apply(column, stored), 0, type);
        } catch (ParquetFault unreadable) {
            return null; // Reading the rows reports it.
        }
    }
}
