package dev.mullion.planner.optimizer;

import dev.mullion.columns.setting.Settings;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.plan.DeepPlans;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.stream.StreamTraits;
import java.util.List;

/** Rewrites a plan. The result has the same columns, in the same order. */
public final class Optimizer {
    private Optimizer() {}

    /** A stream is optimized whatever the settings say, since the rewrites decide which operators can run it. */
    public static Plan optimize(Plan plan, Settings settings) {
        return DeepPlans.withStackFor(
                List.of(plan), () -> settings.optimizes() || new StreamTraits().isStream(plan) ? rewrite(plan) : plan);
    }

    /** Each step walks the plan once, and they stand in the order in which one makes work for the next. */
    private static Plan rewrite(Plan plan) {
        Plan result = Rule.bottomUp(plan, new FoldConstants(), new DropSorts(), new GroupByWindows());
        result = UnpackStructs.in(result);
        result = PushFilters.in(result);
        result = AvoidCrossProducts.in(result);
        // A stream's state is filed under its steps, which must not move as tables grow.
        boolean isStream = new StreamTraits().isStream(result);
        result = isStream ? result : bySize(result);
        result = PruneColumns.in(result, plan.columns());
        result = Rule.bottomUp(result, new MergeProjections(), new PushLimits(), new FlattenUnions());
        result = Rule.bottomUp(result, new PushIntoTables(), new ReuseFilterValues());
        result = isStream ? result : Rule.bottomUp(result, new SplitDistinct());
        return withColumns(result, plan.columns());
    }

    private static Plan bySize(Plan plan) {
        Estimates estimates = new Estimates();
        Plan ordered = OrderJoins.in(Rule.bottomUp(plan, new PrunePartitions()), estimates);
        return Rule.bottomUp(ordered, new ChooseJoinSides(estimates));
    }

    /** The steps keep track of ids alone, but the caller also sees order, names and nullability. */
    private static Plan withColumns(Plan plan, List<Column> wanted) {
        List<Column> columns = plan.columns();
        boolean same = columns.equals(wanted);
        for (int i = 0; same && i < wanted.size(); i++) {
            same = columns.get(i).name().equals(wanted.get(i).name())
                    && columns.get(i).nullable() == wanted.get(i).nullable();
        }
        return same ? plan : MergeProjections.merge(Project.keeping(plan, wanted));
    }
}
