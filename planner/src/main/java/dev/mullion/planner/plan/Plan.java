package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An immutable, resolved relation. Its expressions read the columns of its inputs, by id. A column that a node only
 * passes on keeps its id, and a column that it computes has a new one. The two sides of a join share no column.
 */
public sealed interface Plan
        permits Scan,
                Range,
                Inline,
                Project,
                Filter,
                Aggregate,
                AssignWindows,
                Unnest,
                Repartition,
                SortWithinParts,
                Broadcast,
                Recursion,
                PreviousLevel,
                Repeat,
                RowIds,
                UserCode,
                Over,
                Join,
                Sort,
                Limit,
                Union,
                Watermark,
                TriggerStep,
                ProcessingTime {
    /** The output, in order. A projection may list a column more than once, also under other names. */
    List<Column> columns();

    List<Plan> inputs();

    /** This node over other inputs, which have all the columns that it reads. */
    Plan withInputs(List<Plan> inputs);

    /** This node with {@code rewrite} applied to each of its own expressions. */
    Plan mapExpressions(UnaryOperator<Expression> rewrite);

    /** This node's own expressions. */
    default List<Expression> expressions() {
        List<Expression> expressions = new ArrayList<>();
        mapExpressions(expression -> {
            expressions.add(expression);
            return expression;
        });
        return expressions;
    }
}
