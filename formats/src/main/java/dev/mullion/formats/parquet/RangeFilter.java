package dev.mullion.formats.parquet;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.parquet.column.Conversion;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.page.PlainValues;
import dev.mullion.formats.parquet.schema.Meaning;
import dev.mullion.formats.parquet.schema.Shape;
import dev.mullion.formats.parquet.schema.StoredType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Tells from a column's statistics which row groups have no value in a range. In doubt it keeps the group. */
record RangeFilter(Footer footer, Shape shape, ValueRange range) {
    boolean excludes(RowGroup group) {
        if (!(shape instanceof Shape.Column column)) {
            return shape instanceof Shape.Absent;
        }
        Statistics statistics = footer.columnMetadata(group, column.leaf().column()).statistics;
        if (statistics == null) {
            return false;
        }
        if (statistics.isSetNull_count() && statistics.null_count == group.num_rows) {
            return true;
        }
        boolean isCurrent = statistics.isSetMin_value() && statistics.isSetMax_value();
        if (!isOrdered(
                column.leaf(), isCurrent && footer.declaresOrder(column.leaf().column()))) {
            return false;
        }
        Object min = decode(column, isCurrent ? statistics.getMin_value() : statistics.getMin());
        Object max = decode(column, isCurrent ? statistics.getMax_value() : statistics.getMax());
        if (min == null || max == null || isNaN(min) || isNaN(max) || isBelow(max, min)) {
            return false;
        }
        Object from = range.min();
        Object to = isNaN(range.max()) ? null : range.max();
        // Statistics leave NaN out, and it is greater than every number.
        boolean mayWantNaN =
                max instanceof Double && to == null && !(statistics.isSetNan_count() && statistics.nan_count == 0);
        return (to != null && isBelow(to, min))
                || (from != null && !mayWantNaN && isBelow(max, from) && !isPrefix(max, from));
    }

    /**
     * Whether the bounds are in the order of the column's SQL type. Without a declared order they were compared as
     * signed. Some writers also compared the bytes of decimals that way under a declared order.
     */
    private static boolean isOrdered(StoredType.Leaf leaf, boolean isDeclared) {
        return switch (leaf.storage().type()) {
            case BOOLEAN, FLOAT, DOUBLE -> true;
            case INT32, INT64 -> isDeclared || leaf.meaning() != Meaning.UNSIGNED;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> isDeclared && leaf.meaning() == Meaning.SAME;
            case INT96 -> false;
        };
    }

    /** A string stays bytes, since a shortened one may end inside a character. */
    private static @Nullable Object decode(Shape.Column column, byte @Nullable [] bound) {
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

    private static boolean isNaN(@Nullable Object value) {
        return value instanceof Double number && number.isNaN();
    }

    private static boolean isBelow(Object a, Object b) {
        return switch (a) {
            case Boolean flag -> !flag && (Boolean) b;
            case Double number -> number < (Double) b;
            case BigDecimal number -> number.compareTo((BigDecimal) b) < 0;
            case Number number -> number.longValue() < ((Number) b).longValue();
            default -> Arrays.compareUnsigned(bytes(a), bytes(b)) < 0;
        };
    }

    /** A maximum that was cut short without being rounded up may stand for any string that it begins. */
    private static boolean isPrefix(Object max, Object value) {
        return max instanceof byte[] prefix && Arrays.mismatch(prefix, bytes(value)) == prefix.length;
    }

    private static byte[] bytes(Object value) {
        return value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
    }
}
