package dev.mullion.planner.optimizer;

import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;

/** Puts the smaller side of a join on the right, from which the engine builds its table. */
record ChooseJoinSides(Estimates estimates) implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Join join) || !join.kind().hasRightColumns()) {
            return plan;
        }
        double right = estimates.rows(join.right());
        // People expect a small outer join in the order of its kept side.
        if ((join.kind() == Join.Kind.LEFT && right <= Estimates.FEW_ROWS) || right <= estimates.rows(join.left())) {
            return plan;
        }
        return Project.keeping(join.mirrored(), join.columns());
    }
}
