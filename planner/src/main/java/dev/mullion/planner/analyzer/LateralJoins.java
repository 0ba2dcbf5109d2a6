package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Unnest;
import java.util.List;
import java.util.function.UnaryOperator;

/** Joins rows to a plan that may read their columns. */
final class LateralJoins {
    private LateralJoins() {}

    /** The kind is INNER or LEFT. */
    static Plan join(Plan left, Plan lateral, Join.Kind kind, Expression condition, Environment environment) {
        Correlation correlation = Correlation.of(left, environment);
        if (!correlation.isReadBy(lateral)) {
            return new Join(left, lateral, kind, condition);
        }
        Plan right = correlation.rewrite(lateral, UnaryOperator.identity());
        boolean isAlways = condition.equals(Literal.TRUE);
        if (kind == Join.Kind.INNER && readsNoTable(right)) {
            Plan rows = stacked(right, left);
            return isAlways ? rows : new Filter(rows, condition);
        }
        if (isAlways && right instanceof Unnest unnest && unnest.input().equals(Inline.ONE_ROW)) {
            return new Unnest(
                    left,
                    unnest.rows(),
                    true,
                    unnest.fields().stream().map(Column::asNullable).toList());
        }
        return new Decorrelator(left, left, environment).filter(right, kind, condition);
    }

    /** Whether the plan makes its rows of the outer row alone, and so needs no join. */
    private static boolean readsNoTable(Plan plan) {
        return (plan instanceof Project || plan instanceof Filter || plan instanceof Unnest)
                ? readsNoTable(plan.inputs().getFirst())
                : plan.equals(Inline.ONE_ROW);
    }

    private static Plan stacked(Plan plan, Plan left) {
        if (plan instanceof Inline) {
            return left;
        }
        Plan input = stacked(plan.inputs().getFirst(), left);
        if (plan instanceof Project project) {
            List<Named<Expression>> kept =
                    left.columns().stream().distinct().map(Named::keep).toList();
            return new Project(input, Lists.concat(kept, project.outputs()));
        }
        return plan.withInputs(List.of(input));
    }
}
