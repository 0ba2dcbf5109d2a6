package dev.mullion.engine.join;

import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;

/**
 * A join of two appending streams whose partners lie close in time. The conditions decide which rows are partners, and
 * the bounds how long a row is held.
 *
 * @param leftTime the position of the left side's time
 * @param lower the least that a right row's time can lie after its partner's, in microseconds
 * @param upper the most
 */
public record IntervalJoin(JoinSpec spec, int leftTime, int rightTime, long lower, long upper)
        implements OperatorFactory {
    @Override
    public Operator create(OperatorContext context) {
        return new IntervalJoinOperator(context, this);
    }

    int time(JoinInput input) {
        return input == JoinInput.LEFT ? leftTime : rightTime;
    }

    /** How far after a row's time its earliest partner can lie. */
    long earliest(JoinInput input) {
        return input == JoinInput.LEFT ? lower : -upper;
    }

    /** How far after a row's time its latest partner can lie. */
    long latest(JoinInput input) {
        return input == JoinInput.LEFT ? upper : -lower;
    }
}
