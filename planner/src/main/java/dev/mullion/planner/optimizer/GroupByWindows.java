package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.TimeWindows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives the windows of a table function to the aggregate that groups by their start and end, so that a row is added
 * once instead of being copied for each of its windows. An aggregate that reads a row's window stays as it is.
 */
final class GroupByWindows implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (plan instanceof Aggregate aggregate
                && aggregate.windows() == null
                && aggregate.keys().size() > 1) {
            return RowsAndWindows.of(aggregate.input())
                    .map(input -> fuse(aggregate, input))
                    .orElse(plan);
        }
        return plan;
    }

    private static Plan fuse(Aggregate aggregate, RowsAndWindows input) {
        List<Named<Expression>> rowKeys = new ArrayList<>();
        List<Named<Expression>> outputs = new ArrayList<>();
        for (Named<Expression> key : aggregate.keys()) {
            if (input.isOfRows(key.value())) {
                rowKeys.add(key);
                outputs.add(Named.keep(key.column()));
            } else if (input.isOfWindows(key.value())) {
                outputs.add(new Named<>(key.column(), input.fromBounds(key.value())));
            } else {
                return aggregate;
            }
        }
        TimeWindows windows = input.windows();
        List<Expression> operands = Named.values(aggregate.aggregates()).stream()
                .flatMap(call -> call.arguments().stream())
                .toList();
        if (!Named.values(outputs).containsAll(List.of(windows.start(), windows.end()))
                || !operands.stream().allMatch(input::isOfRows)
                || !operands.stream().allMatch(input::canCompute)
                || !Named.values(rowKeys).stream().allMatch(input::canCompute)) {
            return aggregate;
        }
        if (windows.shape()
                instanceof TimeWindows.MergedSession(TimeWindows.Session own, List<Expression> partitionBy)) {
            // An aggregate forms the sessions of each of its keys.
            if (!Set.copyOf(partitionBy).equals(new HashSet<>(Named.values(rowKeys)))) {
                return aggregate;
            }
            windows = new TimeWindows(windows.time(), own, windows.clock(), windows.start(), windows.end());
        }
        for (Column result : Named.columns(aggregate.aggregates())) {
            outputs.add(Named.keep(result));
        }
        Plan groups = new Aggregate(input.rows(), rowKeys, windows, aggregate.aggregates());
        return new Project(Conditions.filter(groups, input.conditions()), outputs);
    }
}
