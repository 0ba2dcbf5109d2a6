package dev.mullion.function.aggregate;

import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Aggregator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate call taken apart again: {@code plain} with the {@link Modifiers} that were put on it. */
public record ModifiedCall(
        AggregateCall plain, boolean distinct, @Nullable Expression filter) {
    public static ModifiedCall of(AggregateCall call) {
        Aggregator aggregator = call.aggregator();
        List<Expression> arguments = call.arguments();
        Expression filter = null;
        if (aggregator instanceof Filtered filtered) {
            aggregator = filtered.inner();
            filter = arguments.getLast();
            arguments = arguments.subList(0, arguments.size() - 1);
        }
        boolean distinct = false;
        if (aggregator instanceof Holistic holistic && holistic.distinct()) {
            distinct = true;
            aggregator = holistic.summary() instanceof Summary.Delegate delegate
                    ? delegate.aggregator()
                    : new Holistic(holistic.types(), false, holistic.summary());
        }
        return new ModifiedCall(
                new AggregateCall(call.name(), aggregator, arguments, call.type(), call.nullable()), distinct, filter);
    }
}
