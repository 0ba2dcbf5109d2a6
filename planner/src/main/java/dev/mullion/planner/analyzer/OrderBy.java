package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.ORDER_BY_POS_OUT_OF_RANGE;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Binds the keys of a query's ORDER BY, which may also be positions in the result, or ALL. */
final class OrderBy {
    private OrderBy() {}

    static List<SortKey> bind(List<Ordering> orderings, List<Column> outputs, ExpressionBinder binder) {
        List<SortKey> keys = new ArrayList<>();
        for (Ordering ordering : orderings) {
            if (orderings.size() == 1 && meansAll(ordering.key(), outputs, binder.environment())) {
                outputs.forEach(column -> keys.add(ExpressionBinder.sortKey(column, ordering)));
            } else {
                keys.add(ExpressionBinder.sortKey(key(ordering.key(), outputs, binder), ordering));
            }
        }
        return keys;
    }

    /** Whether this is the word ALL, and no column has that name. */
    static boolean meansAll(Expr key, List<Column> columns, Environment environment) {
        return key instanceof Expr.Name name
                && name.parts().size() == 1
                && name.parts().getFirst().equalsIgnoreCase("all")
                && columns.stream()
                        .noneMatch(column ->
                                environment.same(column.name(), name.parts().getFirst()));
    }

    /** The index from 0 that a key stands for if it is a position among {@code count} columns. */
    static OptionalInt position(Expr key, int count, Condition outOfRange) {
        if (!(key instanceof Expr.Literal literal
                && literal.type() == ScalarType.INT
                && literal.value() instanceof Integer position)) {
            return OptionalInt.empty();
        }
        if (position < 1 || position > count) {
            throw outOfRange
                    .error("There is no column %d. The select list has columns 1 to %d.", position, count)
                    .at(key.position());
        }
        return OptionalInt.of(position - 1);
    }

    private static Expression key(Expr key, List<Column> outputs, ExpressionBinder binder) {
        OptionalInt position = position(key, outputs.size(), ORDER_BY_POS_OUT_OF_RANGE);
        return position.isPresent()
                ? outputs.get(position.getAsInt())
                : binder.bind(key).value();
    }
}
