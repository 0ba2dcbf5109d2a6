package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Computes once a value that both a condition and the projection above it need, as they do after the condition has
 * moved below that projection. The value is computed for just the rows that reach the condition.
 */
final class ReuseFilterValues implements Rule {
    /** Each shared value takes a filter and a projection of its own, which pass on all the columns. */
    private static final int MAX_STAGES = 8;

    @Override
    public Plan apply(Plan plan) {
        return apply(plan, MAX_STAGES);
    }

    private Plan apply(Plan plan, int stages) {
        return switch (plan) {
            case Project project
            when project.input() instanceof Filter filter ->
                reuse(
                        project,
                        Logical.conjuncts(filter.condition()),
                        stages,
                        early -> Conditions.filter(filter.input(), early));
            case Project project
            when project.input() instanceof Scan scan ->
                reuse(
                        project,
                        scan.filters(),
                        stages,
                        early -> new Scan(scan.table(), scan.fields(), scan.columns(), early));
            default -> plan;
        };
    }

    /** {@code source} gives the projection's input under other conditions. */
    private Plan reuse(
            Project project, List<Expression> conditions, int stages, Function<List<Expression>, Plan> source) {
        if (stages == 0 || conditions.stream().allMatch(Conditions::onlyCompares)) {
            return project;
        }
        Set<Expression> projected = new HashSet<>();
        project.outputs().forEach(output -> collectCalls(output.value(), projected));
        Map<Expression, Column> shared = new LinkedHashMap<>();
        List<Expression> early = new ArrayList<>();
        List<Expression> late = new ArrayList<>();
        for (Expression condition : conditions) {
            if (shared.isEmpty()) {
                findShared(condition, projected, shared);
            }
            (shared.isEmpty() || Conditions.onlyCompares(condition) ? early : late).add(condition);
        }
        if (shared.isEmpty()) {
            return project;
        }
        Plan input = source.apply(early);
        List<Named<Expression>> outputs =
                new ArrayList<>(Project.keeping(input, input.columns()).outputs());
        shared.forEach((value, column) -> outputs.add(new Named<>(column, value)));
        Plan filtered =
                new Filter(new Project(input, outputs), Logical.and(late).replacing(shared));
        return apply(
                new Project(filtered, project.outputs()).mapExpressions(value -> value.replacing(shared)), stages - 1);
    }

    private static void collectCalls(Expression expression, Set<Expression> calls) {
        if (expression instanceof Call) {
            calls.add(expression);
        }
        expression.children().forEach(child -> collectCalls(child, calls));
    }

    /** Looks only at the parts that every row evaluates: all arguments of a call, and the first part of the rest. */
    private static void findShared(Expression expression, Set<Expression> projected, Map<Expression, Column> shared) {
        if (!(expression instanceof Call call)) {
            expression.children().stream().findFirst().ifPresent(first -> findShared(first, projected, shared));
        } else if (projected.contains(call) && !Conditions.onlyCompares(call)) {
            shared.putIfAbsent(call, Column.fresh(call.name(), call));
        } else {
            call.arguments().forEach(argument -> findShared(argument, projected, shared));
        }
    }
}
