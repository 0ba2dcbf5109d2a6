package dev.mullion.function.aggregate;

import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;

/** DISTINCT and FILTER, which work on any aggregate. */
public final class Modifiers {
    private Modifiers() {}

    /** The aggregate of each group's distinct arguments. */
    public static AggregateCall distinct(AggregateCall call) {
        throw new UnsupportedOperationException();
    }

    /** The aggregate of the rows for which {@code condition} is true. Apply it after {@link #distinct}. */
    public static AggregateCall filtered(AggregateCall call, Expression condition) {
        throw new UnsupportedOperationException();
    }
}
