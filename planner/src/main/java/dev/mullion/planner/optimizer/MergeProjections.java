package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes one projection of two unless that would compute a value twice, and drops one that changes nothing. */
final class MergeProjections implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Project project)) {
            return plan;
        }
        Project merged = merge(project);
        return merged.columns().equals(merged.input().columns()) ? merged.input() : merged;
    }

    static Project merge(Project outer) {
        if (!(outer.input() instanceof Project inner)) {
            return outer;
        }
        Substitution values = new Substitution(inner.outputs());
        return canInline(values, outer)
                ? merge(new Project(inner.input(), ((Project) outer.mapExpressions(values::apply)).outputs()))
                : outer;
    }

    private static boolean canInline(Substitution values, Project outer) {
        Set<Column> inlined = new HashSet<>();
        for (Named<Expression> output : outer.outputs()) {
            List<Column> reads = new ArrayList<>();
            output.value().collectColumns(reads);
            for (Column read : reads) {
                boolean fits = output.value() instanceof Column || Substitution.isSmall(values.apply(read));
                if (values.computes(read) && !(fits && inlined.add(read))) {
                    return false;
                }
            }
        }
        return true;
    }
}
