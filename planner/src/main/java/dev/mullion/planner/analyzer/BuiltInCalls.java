package dev.mullion.planner.analyzer;

import dev.mullion.columns.vector.Values;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.kernel.Accumulator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates and rankings that the analyzer calls by itself, where it builds a step from simpler ones. */
final class BuiltInCalls {
    private BuiltInCalls() {}

    static AggregateCall aggregate(String function, Expression argument, Environment environment) {
        return CallBinder.definition(function)
                .bindAggregate(new Invocation(function, List.of(argument), environment.context()));
    }

    static WindowCall ranking(String function, Environment environment) {
        return CallBinder.definition(function)
                .bindWindow(new Invocation(function, List.of(), environment.context()), Frame.WHOLE_PARTITION);
    }

    static @Nullable Object resultForNoRows(AggregateCall call) {
        Accumulator empty = call.aggregator().create();
        empty.ensureGroups(1);
        return Values.get(empty.result(1), 0, call.type());
    }
}
