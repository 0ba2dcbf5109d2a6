package dev.mullion.columns.type;

import java.io.Serializable;
import java.util.Locale;
import java.util.function.Predicate;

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

    /** Whether this is DATE, TIMESTAMP or TIMESTAMP_NTZ. */
    default boolean isDatetime() {
        return this == ScalarType.DATE || this == ScalarType.TIMESTAMP || this == ScalarType.TIMESTAMP_NTZ;
    }

    /** Whether this is an interval of any of the three kinds. */
    default boolean isInterval() {
        return this instanceof DayTimeType || this instanceof YearMonthType || this == ScalarType.CALENDAR_INTERVAL;
    }

    /** Whether this is an array, a map or a struct. */
    default boolean isNested() {
        return layout() == Layout.ARRAY || layout() == Layout.STRUCT;
    }

    /** Whether this type passes the test, or a type at any depth inside it. */
    default boolean holds(Predicate<DataType> test) {
        return test.test(this)
                || switch (this) {
                    case ArrayType array -> array.element().holds(test);
                    case MapType map -> map.key().holds(test) || map.value().holds(test);
                    case StructType struct -> struct.types().stream().anyMatch(field -> field.holds(test));
                    default -> false;
                };
    }

    /** Whether this is a map, or has one at any depth inside it. */
    default boolean holdsMap() {
        return holds(MapType.class::isInstance);
    }

    /** Equal VARIANT values can have different bytes, so a type with one inside is no key. */
    default boolean holdsVariant() {
        return holds(type -> type == ScalarType.VARIANT);
    }

    /** Whether values can be compared, and so sorted and grouped. */
    default boolean isOrderable() {
        return true;
    }
}
