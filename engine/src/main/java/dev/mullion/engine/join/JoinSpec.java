package dev.mullion.engine.join;

import dev.mullion.columns.type.DataType;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.spill.SpillableJoin;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Join;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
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
        implements SpillableJoin {
    /** The columns of one input, with the positions of its keys, of what the conditions read, and of its output. */
    public record Side(List<Column> columns, int[] keys, int[] tested, int[] kept) implements Serializable {
        List<Column> columnsAt(int[] positions) {
            return Arrays.stream(positions).mapToObj(columns::get).toList();
        }

        List<DataType> types() {
            return columns.stream().map(Column::type).toList();
        }
    }

    @Override
    public Operator create(OperatorContext context) {
        return new JoinOperator(context, this);
    }

    @Override
    public Operator createSpilling(OperatorContext context) {
        return new SpillingJoinOperator(context, this, false);
    }

    @Override
    public Operator createNumbering(OperatorContext context) {
        return new SpillingJoinOperator(context, this, true);
    }

    /** This right or full join without the right rows that have no partner. */
    public JoinSpec withoutLoneRightRows() {
        return with(kind.padsLeftRows() ? Join.Kind.LEFT : Join.Kind.INNER, left, right);
    }

    /** The same keys and conditions in another kind of join, of sides that have the same columns first. */
    JoinSpec with(Join.Kind otherKind, Side otherLeft, Side otherRight) {
        return new JoinSpec(otherKind, otherLeft, otherRight, keyTypes, nullsMatch, conditions);
    }

    /** Tests the conditions on the tested columns of the left side and then those of the right. */
    Evaluator evaluator(OperatorContext context) {
        List<Column> tested = new ArrayList<>(left.columnsAt(left.tested));
        tested.addAll(right.columnsAt(right.tested));
        return new Evaluator(conditions, tested, context.unparsed());
    }
}
