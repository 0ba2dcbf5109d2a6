package dev.mullion.session;

import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.DeepPlans;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import java.util.List;

/** Finds the endless tables that a plan reads. */
public final class Endless {
    private Endless() {}

    public static boolean isReadBy(Plan plan) {
        return Sources.tablesOf(List.of(plan)).stream().anyMatch(Table::isEndless);
    }

    /** Whether one of them has no LIMIT above it. */
    public static boolean isUnlimitedIn(Plan plan) {
        return DeepPlans.withStackFor(List.of(plan), () -> lacksLimit(plan));
    }

    private static boolean lacksLimit(Plan plan) {
        return switch (plan) {
            case Scan scan -> scan.table().isEndless();
            case Limit limit when limit.count() != Limit.ALL -> false;
            default -> plan.inputs().stream().anyMatch(Endless::lacksLimit);
        };
    }
}
