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

    /** Equal VARIANT values can have different bytes, so a type with one inside is no key. */
    default boolean holdsVariant() {
        return holds(type -> type == ScalarType.VARIANT);
    }

    /** Whether values can be compared, and so sorted and grouped. */
    default boolean isOrderable() {
        return true;
    }
}
