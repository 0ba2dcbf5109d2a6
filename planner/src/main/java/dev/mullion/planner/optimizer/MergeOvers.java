package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lets OVER calls with the same partitions and order share one sort. */
final class MergeOvers implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (plan instanceof Over outer
                && outer.input() instanceof Over inner
                && outer.partitionBy().equals(inner.partitionBy())
                && outer.orderBy().equals(inner.orderBy())
                && !readsCalls(outer, inner)) {
            List<Named<WindowCall>> calls = new ArrayList<>(inner.calls());
            calls.addAll(outer.calls());
            return new Over(inner.input(), inner.partitionBy(), inner.orderBy(), calls);
        }
        return plan;
    }

    private static boolean readsCalls(Over outer, Over inner) {
        Set<Column> read = new HashSet<>();
        outer.expressions().forEach(expression -> expression.collectColumns(read));
        return Named.columns(inner.calls()).stream().anyMatch(read::contains);
    }
}
