package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;

/** Refuses a VARIANT where rows are told apart by a key. Spark has a condition for each such place. */
final class VariantKeys {
    private VariantKeys() {}

    static void checkGroup(DataType key) {
        check(key, new Condition("GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE", "42822"));
    }

    static void checkWindow(DataType key) {
        check(key, new Condition("EXPRESSION_TYPE_IS_NOT_ORDERABLE", "42822"));
    }

    static void checkPartition(DataType key) {
        check(key, Condition.UNSUPPORTED_FEATURE.sub("PARTITION_BY_VARIANT"));
    }

    private static void check(DataType key, Condition condition) {
        if (key.holdsVariant()) {
            throw condition
                    .error("A value of type %s cannot be a key, because VARIANT values cannot be compared.", key.sql())
                    .hint("Cast it to another type first.");
        }
    }
}
