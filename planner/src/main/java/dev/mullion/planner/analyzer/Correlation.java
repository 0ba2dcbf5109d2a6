package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Plan;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The columns of an outer query, and how a subquery's plan and expressions read them.
 *
 * @param uncorrelated the plans that are known to read no query around them, and so need not be searched
 */
record Correlation(Set<Column> outer, Set<Plan> uncorrelated) {
    static Correlation of(Plan outer, Environment environment) {
        return new Correlation(new HashSet<>(outer.columns()), environment.limits().uncorrelated);
    }

    static Correlation of(List<Scope> scopes, Environment environment) {
        Set<Column> outer = new HashSet<>();
        scopes.forEach(scope -> outer.addAll(scope.entries().columns()));
        return new Correlation(outer, environment.limits().uncorrelated);
    }
    /** How a subquery reads an outer column. A bare one would keep its id in a select list, and be on both sides of the join. */
    static Expression wrap(Expression column) {
        return new Coalesce(List.of(column));
    }

    boolean isReadBy(Expression expression) {
        return !Collections.disjoint(outer, expression.columns());
    }

    boolean isReadBy(Plan plan) {
        return !readBy(plan).isEmpty();
    }

    Set<Column> readBy(Plan plan) {
        if (uncorrelated.contains(plan)) {
            return new LinkedHashSet<>();
        }
        Set<Column> columns = readBy(plan.expressions());
        plan.inputs().forEach(input -> columns.addAll(readBy(input)));
        return columns;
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

    /** The plan with {@code rewrite} applied to each outer column in it, and those no longer wrapped. */
    Plan rewrite(Plan plan, UnaryOperator<Expression> rewrite) {
        if (uncorrelated.contains(plan)) {
            return plan;
        }
        return plan.withInputs(plan.inputs().stream()
                        .map(input -> rewrite(input, rewrite))
                        .toList())
                .mapExpressions(expression -> rewrite(expression, rewrite));
    }

    private Expression rewrite(Expression expression, UnaryOperator<Expression> rewrite) {
        Expression unwrapped = expression instanceof Coalesce(List<Expression> values) && values.size() == 1
                ? values.getFirst()
                : expression;
        return unwrapped instanceof Column column && outer.contains(column)
                ? rewrite.apply(column)
                : expression.mapChildren(child -> rewrite(child, rewrite));
    }
}
