package dev.mullion.engine.aggregate;

import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.function.expression.AggregateCall;
import java.util.List;

/**
 * A GROUP BY without windows over a stream. It gives the keys, the results and, if it {@link #updates}, a sign.
 *
 * @param calls the aggregates of {@code grouping}
 * @param inputUpdates whether the input's last column is a sign
 * @param ttlMillis after how long without a row a key is forgotten, or 0 for never
 */
public record UpdatingGrouping(Grouping grouping, List<AggregateCall> calls, boolean inputUpdates, long ttlMillis)
        implements OperatorFactory {
    /** Only DISTINCT over rows that are never withdrawn has nothing to take back. */
    public boolean updates() {
        return inputUpdates || !calls.isEmpty();
    }

    @Override
    public Operator create(OperatorContext context) {
        return new UpdatingAggregateOperator(context, this);
    }
}
