package dev.mullion.planner.optimizer;

import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import java.util.List;

/** Moves a limit below projections and into other limits, so that it meets a sort and spares the rows it drops. */
final class PushLimits implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Limit limit)) {
            return plan;
        }
        return switch (limit.input()) {
            case Plan input when limit.count() == 0 -> new Inline(input.columns(), List.of());
            case Project project -> new Project(apply(limit.withInputs(project.inputs())), project.outputs());
            case Limit inner when limit.offset() <= Limit.ALL - inner.offset() -> apply(merge(inner, limit));
            default -> plan;
        };
    }

    private static Limit merge(Limit inner, Limit outer) {
        long left = inner.count() == Limit.ALL ? Limit.ALL : Math.max(0, inner.count() - outer.offset());
        return new Limit(inner.input(), inner.offset() + outer.offset(), Math.min(left, outer.count()));
    }
}
