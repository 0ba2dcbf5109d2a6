package dev.mullion.planner.optimizer;

import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;

/** Puts the smaller side of a join on the right, from which the engine builds its table. */
final class ChooseJoinSides implements Rule {
    /** A table this small costs nothing, and people expect a small outer join in the order of its kept side. */
    private static final long FEW_ROWS = 1000;

    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Join join) || !join.kind().hasRightColumns()) {
            return plan;
        }
        long right = Estimates.rows(join.right());
        if ((join.kind() == Join.Kind.LEFT && right <= FEW_ROWS) || right <= Estimates.rows(join.left())) {
            return plan;
        }
        return Project.keeping(join.mirrored(), join.columns());
    }
}
