package dev.mullion.planner.optimizer;

import dev.mullion.function.aggregate.ModifiedCall;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns DISTINCT aggregates of a whole input into a grouping by their arguments, with plain aggregates above it. All
 * cores can share the groups, where one core would have to merge the sets.
 */
final class SplitDistinct implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Aggregate aggregate)
                || !aggregate.keys().isEmpty()
                || aggregate.windows() != null
                || aggregate.aggregates().isEmpty()) {
            return plan;
        }
        List<Expression> arguments = aggregate.aggregates().getFirst().value().arguments();
        List<Named<Expression>> keys = new ArrayList<>();
        for (Expression argument : arguments) {
            keys.add(new Named<>(Column.fresh("value", argument), argument));
        }
        List<Named<AggregateCall>> plainCalls = new ArrayList<>();
        for (Named<AggregateCall> named : aggregate.aggregates()) {
            ModifiedCall call = ModifiedCall.of(named.value());
            if (!call.distinct()
                    || call.filter() != null
                    || call.plain().aggregator().isOrderSensitive()
                    || !call.plain().arguments().equals(arguments)) {
                return plan;
            }
            plainCalls.add(new Named<>(named.column(), call.plain().withArguments(List.copyOf(Named.columns(keys)))));
        }
        return new Aggregate(new Aggregate(aggregate.input(), keys, null, List.of()), List.of(), null, plainCalls);
    }
}
