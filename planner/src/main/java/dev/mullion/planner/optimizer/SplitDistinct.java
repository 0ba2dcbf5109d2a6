package dev.mullion.planner.optimizer;

import dev.mullion.function.aggregate.ModifiedCall;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.TimeWindows;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns DISTINCT aggregates into a grouping by the keys and their arguments, with plain aggregates above it. All cores can
 * share those groups, where one core would have to merge a key's sets.
 */
final class SplitDistinct implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Aggregate aggregate)
                || !(aggregate.windows() == null
                        || (aggregate.windows().shape() instanceof TimeWindows.Sliding shape && shape.isTumbling()))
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
        return split(aggregate, keys, plainCalls);
    }

    private static Plan split(
            Aggregate aggregate, List<Named<Expression>> values, List<Named<AggregateCall>> plainCalls) {
        List<Named<Expression>> inner = new ArrayList<>();
        List<Named<Expression>> outer = new ArrayList<>();
        for (Named<Expression> key : aggregate.keys()) {
            inner.add(new Named<>(passedTo(key.column(), outer), key.value()));
        }
        inner.addAll(values);
        TimeWindows windows = aggregate.windows();
        if (windows != null) {
            Column start = passedTo(windows.start(), outer);
            windows = new TimeWindows(
                    windows.time(), windows.shape(), windows.clock(), start, passedTo(windows.end(), outer));
        }
        return new Aggregate(new Aggregate(aggregate.input(), inner, windows, List.of()), outer, null, plainCalls);
    }

    /** A new column of the lower grouping, which becomes the key {@code result} of the upper one. */
    private static Column passedTo(Column result, List<Named<Expression>> outer) {
        Column column = Column.fresh(result.name(), result);
        outer.add(new Named<>(result, column));
        return column;
    }
}
