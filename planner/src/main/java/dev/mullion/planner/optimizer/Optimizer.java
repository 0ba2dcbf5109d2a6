package dev.mullion.planner.optimizer;

import dev.mullion.planner.plan.Plan;

/** Rewrites a plan. The result has the same columns, in the same order. */
public final class Optimizer {
    private Optimizer() {}

    public static Plan optimize(Plan plan) {
        return plan;
    }
}
