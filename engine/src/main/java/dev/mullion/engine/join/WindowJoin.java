package dev.mullion.engine.join;

import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.planner.plan.WindowClock;

/**
 * A join of two appending streams whose partners are in the same window.
 *
 * @param endKey which of the keys is the window's end, which is never null
 */
public record WindowJoin(JoinSpec spec, int endKey, WindowClock clock) implements OperatorFactory {
    @Override
    public Operator create(OperatorContext context) {
        return new WindowJoinOperator(context, this);
    }
}
