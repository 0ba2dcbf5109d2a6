package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Union;
import java.util.ArrayList;
import java.util.List;

/** Makes one union of a union of unions. */
final class FlattenUnions implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Union union)) {
            return plan;
        }
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : union.inputs()) {
            if (withoutRenaming(input) instanceof Union nested) {
                inputs.addAll(nested.inputs());
            } else {
                inputs.add(input);
            }
        }
        return new Union(inputs, union.columns());
    }

    /** A union matches columns by position alone. */
    private static Plan withoutRenaming(Plan plan) {
        return plan instanceof Project(Union input, List<Named<Expression>> outputs)
                        && Named.values(outputs).equals(input.columns())
                ? input
                : plan;
    }
}
