package dev.mullion.planner.plan;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** One key of an ORDER BY. */
public record SortKey(Expression value, SortOrder order) {
    static List<SortKey> map(List<SortKey> keys, UnaryOperator<Expression> rewrite) {
        return keys.stream()
                .map(key -> new SortKey(rewrite.apply(key.value), key.order))
                .toList();
    }
}
