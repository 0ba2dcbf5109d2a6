package dev.mullion.function.definition;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.function.expression.Expression;
import java.util.List;

/**
 * The clause {@code WITHIN GROUP (ORDER BY ...)} of a call. It has no keys if it was not written.
 *
 * @param distinct whether the call's arguments follow DISTINCT
 */
public record WithinGroup(List<Expression> keys, List<SortOrder> orders, boolean distinct) {
    public static final WithinGroup NONE = new WithinGroup(List.of(), List.of(), false);
    public static final Condition INVALID = new Condition("INVALID_WITHIN_GROUP_EXPRESSION", "42K0K");

    /** The key of a function that needs exactly one, and takes no DISTINCT. */
    public Expression onlyKey(String function) {
        if (keys.size() != 1) {
            throw INVALID.sub(keys.isEmpty() ? "WITHIN_GROUP_MISSING" : "WRONG_NUM_ORDERINGS")
                    .error("%s needs WITHIN GROUP (ORDER BY ...) with one key.", function);
        }
        if (distinct) {
            throw INVALID.sub("DISTINCT_UNSUPPORTED").error("%s takes no DISTINCT with WITHIN GROUP.", function);
        }
        return keys.getFirst();
    }

    public boolean descending() {
        return orders.getFirst().descending();
    }

    /** The clause as it stands in a generated column name. */
    public static String name(String keys) {
        return " WITHIN GROUP (ORDER BY " + keys + ")";
    }
}
