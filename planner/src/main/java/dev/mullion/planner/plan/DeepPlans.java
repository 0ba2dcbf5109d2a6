package dev.mullion.planner.plan;

import dev.mullion.function.expression.Expression;
import dev.mullion.planner.syntax.LargeStack;
import java.util.List;
import java.util.function.Supplier;

/** Finds a stack that is large enough to walk through a plan. */
public final class DeepPlans {
    private DeepPlans() {}

    public static <T> T withStackFor(List<Plan> plans, Supplier<T> work) {
        return plans.stream().anyMatch(DeepPlans::isDeep) ? LargeStack.call(work) : work.get();
    }

    public static boolean isDeep(Plan plan) {
        return exceed(List.of(plan), LargeStack.LEVELS_ON_ANY_STACK);
    }

    private static boolean exceed(List<Plan> plans, int levels) {
        for (Plan plan : plans) {
            if (levels == 0
                    || (plan instanceof Scan scan && scan.table() instanceof SharedQuery)
                    || exceed(plan.inputs(), levels - 1)) {
                return true;
            }
            for (Expression expression : plan.expressions()) {
                if (expression.depth() > LargeStack.LEVELS_ON_ANY_STACK) {
                    return true;
                }
            }
        }
        return false;
    }
}
