package dev.mullion.engine.join;

import dev.mullion.columns.type.DataType;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Join;
import java.io.Serializable;
import java.util.List;

/**
 * What a hash join computes. It gives the kept columns of the left side and then those of the right.
 *
 * @param nullsMatch for each key, whether null equals null
 * @param conditions what a pair with equal keys must meet besides
 */
public record JoinSpec(
        Join.Kind kind,
        Side left,
        Side right,
        List<DataType> keyTypes,
        boolean[] nullsMatch,
        List<Expression> conditions)
        implements OperatorFactory {
    /** The columns of one input, with the positions of its keys, of what the conditions read, and of its output. */
    public record Side(List<Column> columns, int[] keys, int[] tested, int[] kept) implements Serializable {}

    @Override
    public Operator create(OperatorContext context) {
        return new JoinOperator(context, this);
    }
}
