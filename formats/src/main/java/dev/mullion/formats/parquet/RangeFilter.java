package dev.mullion.formats.parquet;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.formats.parquet.schema.Shape;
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
        ChunkStatistics chunks = new ChunkStatistics(footer, column);
        Statistics statistics = chunks.of(group);
        if (statistics == null) {
            return false;
        }
        if (statistics.isSetNull_count() && statistics.null_count == group.num_rows) {
            return true;
        }
        if (!(chunks.bounds(group) instanceof ChunkStatistics.Bounds(Object min, Object max))
                || isNaN(min)
                || isNaN(max)
                || isBelow(max, min)) {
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
