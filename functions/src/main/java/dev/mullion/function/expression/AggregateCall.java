package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.kernel.Aggregator;
import java.io.Serializable;
import java.util.List;

/** An aggregate of expressions. DISTINCT and FILTER are part of the aggregator. */
public record AggregateCall(
        String name, Aggregator aggregator, List<Expression> arguments, DataType type, boolean nullable)
        implements Serializable {
    public AggregateCall withArguments(List<Expression> others) {
        return new AggregateCall(name, aggregator, others, type, nullable);
    }
}
