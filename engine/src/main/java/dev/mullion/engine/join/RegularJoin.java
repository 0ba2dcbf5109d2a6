package dev.mullion.engine.join;

import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.planner.plan.Join;
import java.io.Serializable;

/** A join of two streams in which any two rows may meet. Its output ends in a sign if it {@link #updates}. */
public record RegularJoin(JoinSpec spec, Input left, Input right) implements OperatorFactory {
    /**
     * How the rows of one side come and go.
     *
     * @param updates whether a sign follows the side's columns
     * @param ttlMillis how long after it was last added a row is forgotten, or 0 for never
     */
    public record Input(boolean updates, long ttlMillis) implements Serializable {}

    public boolean updates() {
        return left.updates() || right.updates() || (spec.kind() != Join.Kind.INNER && spec.kind() != Join.Kind.SEMI);
    }

    @Override
    public Operator create(OperatorContext context) {
        return new RegularJoinOperator(context, this);
    }

    Input of(JoinInput input) {
        return input == JoinInput.LEFT ? left : right;
    }
}
