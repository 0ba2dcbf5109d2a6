package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Aggregator;
import java.util.ArrayList;
import java.util.List;

/** DISTINCT and FILTER, which work on any aggregate. */
public final class Modifiers {
    private Modifiers() {}

    /** The aggregate of each group's distinct arguments. */
    public static AggregateCall distinct(AggregateCall call) {
        List<DataType> types = call.arguments().stream().map(Expression::type).toList();
        Aggregator aggregator = switch (call.aggregator()) {
            case WordExtreme extreme -> extreme;
            case BytesExtreme extreme -> extreme;
            case Holistic holistic -> new Holistic(types, true, holistic.summary());
            case Aggregator other -> new Holistic(types, true, new Summary.Delegate(other));
        };
        return new AggregateCall(call.name(), aggregator, call.arguments(), call.type(), call.nullable());
    }

    /** The aggregate of the rows for which {@code condition} is true. Apply it after {@link #distinct}. */
    public static AggregateCall filtered(AggregateCall call, Expression condition) {
        List<Expression> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            // A row that the filter drops must not raise an error.
            arguments.add(
                    argument.children().isEmpty()
                            ? argument
                            : new Case(List.of(condition, argument, new Literal(null, argument.type()))));
        }
        arguments.add(condition);
        return new AggregateCall(
                call.name(), new Filtered(call.aggregator()), List.copyOf(arguments), call.type(), call.nullable());
    }
}
