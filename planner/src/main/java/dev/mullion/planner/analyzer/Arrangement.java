package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.plan.SortWithinParts;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * A step that only moves rows: a sort, a repartitioning or a hint. Directly above a select, its keys also see that
 * select's input.
 *
 * @param keys a key that is only compared for equality has an order too, which means nothing
 * @param build makes the step's plan of its input and its bound keys
 */
record Arrangement(List<Ordering> keys, boolean isOrdered, BiFunction<Plan, List<SortKey>, Plan> build) {
    /** Resolves a run of such steps, from the top one. */
    static Resolved resolve(Relation top, Environment environment) {
        Deque<Arrangement> steps = new ArrayDeque<>();
        Set<String> broadcast = new HashSet<>();
        Relation below = top;
        while (below instanceof Relation.Arranged arranged) {
            if (arranged instanceof Relation.Hint hint) {
                broadcast.addAll(Hints.broadcastNames(hint, environment));
            }
            steps.addFirst(of(arranged, environment));
            below = arranged.input();
        }
        environment.limits().stack(steps.size());
        below = broadcast.isEmpty() ? below : Hints.markBroadcast(below, broadcast, environment);
        if (below instanceof Relation.Select select && !select.distinct()) {
            return new SelectBlock(select, environment).resolve(List.copyOf(steps));
        }
        Resolved rows = Relations.resolve(below, environment);
        for (Arrangement step : steps) {
            Block block = new Block(environment, rows.scope());
            List<SortKey> keys = step.bind(rows.scope().columns(), block.binder(Clause.ORDER_BY));
            rows = rows.withPlan(step.build.apply(block.extend(rows.plan()), keys));
        }
        return rows;
    }

    List<SortKey> bind(List<Column> outputs, ExpressionBinder binder) {
        if (isOrdered) {
            return OrderBy.bind(keys, outputs, binder);
        }
        return keys.stream()
                .map(key -> new SortKey(binder.bind(key.key()).value(), new SortOrder(false, true)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static Arrangement of(Relation.Arranged step, Environment environment) {
        return switch (step) {
            case Relation.Sort sort ->
                new Arrangement(sort.keys(), true, (plan, keys) -> keys.isEmpty() ? plan : new Sort(plan, keys));
            case Relation.SortWithinPartitions sort ->
                new Arrangement(sort.keys(), true, (plan, keys) -> sortParts(plan, keys, environment));
            case Relation.Repartition repartition -> Partitions.arrangement(repartition, environment);
            case Relation.Hint hint -> Hints.arrangement(hint, environment);
        };
    }

    private static Plan sortParts(Plan plan, List<SortKey> keys, Environment environment) {
        if (isStream(plan, environment)) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "The partitions of a stream never end, so they cannot be sorted.");
        }
        return keys.isEmpty() ? plan : new SortWithinParts(plan, keys);
    }

    static boolean isStream(Plan plan, Environment environment) {
        return environment.mode() == RuntimeMode.STREAMING && new StreamTraits().isStream(plan);
    }
}
