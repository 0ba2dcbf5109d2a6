package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import java.util.List;

/** A plan and the names of its columns. The plan may have more columns than the scope shows, and under other names. */
record Resolved(Plan plan, Scope scope) {
    static Resolved of(Plan plan, Environment environment) {
        return new Resolved(plan, Scope.of(plan.columns(), List.of(), environment));
    }

    Resolved withPlan(Plan other) {
        return new Resolved(other, scope);
    }

    /** A plan of exactly the columns that {@code *} stands for. */
    Plan output() {
        List<Column> wanted = scope.columns();
        List<Column> present = plan.columns();
        boolean exact = wanted.equals(present);
        for (int i = 0; exact && i < wanted.size(); i++) {
            exact = wanted.get(i).name().equals(present.get(i).name());
        }
        return exact ? plan : Project.keeping(plan, wanted);
    }
}
