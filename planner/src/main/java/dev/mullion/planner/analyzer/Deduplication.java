package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.stream.EventTimes;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Resolves {@code dropDuplicates}: the first row of each key. */
final class Deduplication {
    private Deduplication() {}

    static Resolved resolve(Relation.Deduplicate relation, Environment environment) {
        Resolved input = Relations.resolveInput(relation.input(), environment);
        ExpressionBinder binder = new Block(environment, input.scope()).binder(Clause.GROUP_BY);
        Set<Column> keys = new LinkedHashSet<>();
        relation.keys().forEach(key -> binder.bind(key).value().collectColumns(keys));
        SetOperations.checkComparable(List.copyOf(keys));
        if (new StreamTraits().isStream(input.plan())) {
            return input.withPlan(
                    relation.withinWatermark()
                            ? EventTimes.deduplicateWithinWatermark(input.plan(), List.copyOf(keys))
                            : EventTimes.deduplicate(input.plan(), List.copyOf(keys)));
        }
        if (relation.withinWatermark()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("dropDuplicatesWithinWatermark needs a stream.")
                    .hint("Use dropDuplicates.");
        }
        return oneOfEachKey("first", input, keys, environment);
    }

    /** A row for each value of the keys, whose other columns the aggregate {@code choice} takes from that key's rows. */
    static Resolved oneOfEachKey(String choice, Resolved input, Collection<Column> keys, Environment environment) {
        List<Named<AggregateCall>> chosen = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Column column : input.scope().columns()) {
            columns.add(keys.contains(column) ? column : Column.fresh(column.name(), column));
            if (!keys.contains(column)) {
                chosen.add(new Named<>(columns.getLast(), BuiltInCalls.aggregate(choice, column, environment)));
            }
        }
        Plan groups = new Aggregate(input.plan(), keys.stream().map(Named::keep).toList(), null, chosen);
        return new Resolved(groups, Scope.of(columns, List.of(), environment));
    }
}
