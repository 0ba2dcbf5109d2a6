package dev.mullion.columns.type;

import java.io.Serializable;
import java.util.Locale;

/** A SQL type. */
public sealed interface DataType extends Serializable
        permits ScalarType, DecimalType, YearMonthType, DayTimeType, ArrayType, MapType, StructType {
    Layout layout();

    /** Spark's short name, such as {@code bigint} or {@code array<string>}. */
    String simpleName();

    /** The type as SQL spells it, such as {@code BIGINT} or {@code ARRAY<STRING>}. */
    default String sql() {
        return simpleName().toUpperCase(Locale.ROOT);
    }

    default boolean isIntegral() {
        return false;
    }

    default boolean isNumeric() {
        return false;
    }

    /** Whether values can be compared, and so sorted and grouped. */
    default boolean isOrderable() {
        return true;
    }
}
