package dev.mullion.planner.analyzer;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Plan;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The columns of an outer query, and how a subquery's plan and expressions read them. */
record Correlation(Set<Column> outer) {
    boolean isReadBy(Expression expression) {
        return !Collections.disjoint(outer, expression.columns());
    }

    boolean isReadBy(Plan plan) {
        return !readBy(plan.expressions()).isEmpty() || plan.inputs().stream().anyMatch(this::isReadBy);
    }

    Set<Column> readBy(Collection<Expression> expressions) {
        Set<Column> columns = new LinkedHashSet<>();
        expressions.forEach(expression -> expression.collectColumns(columns));
        columns.retainAll(outer);
        return columns;
    }

    /** In an equality between inner columns alone and a value that reads none, the position of the first; otherwise -1. */
    int innerSide(Expression condition, Set<Column> inner) {
        if (condition instanceof Call call && List.of("=", "<=>").contains(call.name())) {
            for (int side = 0; side < 2; side++) {
                if (!isReadBy(call.arguments().get(side))
                        && Collections.disjoint(
                                inner, call.arguments().get(1 - side).columns())) {
                    return side;
                }
            }
        }
        return -1;
    }

    /** The plan with {@code rewrite} applied to each outer column in it. */
    Plan rewrite(Plan plan, UnaryOperator<Expression> rewrite) {
        return plan.withInputs(plan.inputs().stream().map(input -> rewrite(input, rewrite)).toList())
                .mapExpressions(expression ->
                        substitute(expression, column -> outer.contains(column) ? rewrite.apply(column) : column));
    }

    static Expression substitute(Expression expression, Function<Column, Expression> value) {
        return expression instanceof Column column
                ? value.apply(column)
                : expression.mapChildren(child -> substitute(child, value));
    }
}
