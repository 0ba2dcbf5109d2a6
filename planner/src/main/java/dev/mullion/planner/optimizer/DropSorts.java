package dev.mullion.planner.optimizer;

import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Repeat;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.Union;

/** Drops a sort below an aggregation whose results do not depend on the order of its rows. */
final class DropSorts implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return plan instanceof Aggregate aggregate && !needsOrder(aggregate)
                ? Rule.mapInputs(aggregate, DropSorts::unsorted)
                : plan;
    }

    private static boolean needsOrder(Aggregate aggregate) {
        return aggregate.aggregates().stream()
                .anyMatch(call -> call.value().aggregator().isOrderSensitive());
    }

    private static Plan unsorted(Plan plan) {
        if (plan instanceof Sort sort) {
            return unsorted(sort.input());
        }
        boolean rowByRow = plan instanceof Project
                || plan instanceof Filter
                || plan instanceof AssignWindows
                || plan instanceof Repeat
                || plan instanceof Union
                || plan instanceof Join;
        return rowByRow ? Rule.mapInputs(plan, DropSorts::unsorted) : plan;
    }
}
