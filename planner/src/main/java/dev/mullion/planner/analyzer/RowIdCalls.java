package dev.mullion.planner.analyzer;

import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.evaluate.ElementIds;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.RowIds;
import dev.mullion.planner.syntax.Expr;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** The calls of a {@link Block} that take the row's id, such as {@code rand()}. */
final class RowIdCalls {
    private final Column ofRows = RowIds.newColumn();
    private final Column ofGroups = RowIds.newColumn();

    /** One written call may be bound twice, as an item and as a key of GROUP BY, and must then be the same. */
    private final IdentityHashMap<Expr.Call, Long> seeds = new IdentityHashMap<>(0);

    Bound bind(Expr.Call call, FunctionDefinition function, List<Bound> arguments, BindContext context) {
        long seed = seeds.computeIfAbsent(call, first -> context.nextSeed());
        BindContext own =
                new BindContext(context.settings(), context.zone(), context.now(), new SplittableRandom(seed));
        return new Bound(
                function.bindWithRowId(new Invocation(call.name(), Bound.values(arguments), own), ofRows),
                () -> function.naming().of(call.name(), Bound.names(arguments)));
    }

    /** What an expression means as the body of a lambda, where each element needs an id of its own. */
    Expression inLambda(Expression body) {
        return seeds.isEmpty() ? body : ElementIds.mark(body, ofRows);
    }

    Plan numberRows(Plan rows) {
        return seeds.isEmpty() ? rows : new RowIds(rows, ofRows);
    }

    Plan numberGroups(Plan groups) {
        return seeds.isEmpty() ? groups : new RowIds(groups, ofGroups);
    }

    /** What an expression means among groups, outside their keys and aggregates: there it is the groups that count. */
    Expression amongGroups(Expression expression) {
        return isId(expression) ? ofGroups : expression;
    }

    boolean isId(Expression expression) {
        return expression.equals(ofRows);
    }

    /**
     * Takes the conditions that need no id out of the list, and gives the rows that meet them. Above the ids they could
     * reach neither a scan nor a join.
     */
    Plan filterFirst(Plan rows, List<Expression> conditions) {
        if (seeds.isEmpty()) {
            return rows;
        }
        Set<Column> present = Set.copyOf(rows.columns());
        List<Expression> early = conditions.stream()
                .filter(condition -> present.containsAll(condition.columns()))
                .toList();
        conditions.removeAll(early);
        return early.isEmpty() ? rows : new Filter(rows, Logical.and(early));
    }
}
