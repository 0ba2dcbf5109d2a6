package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Expressions that are computed after sorting, which spares the exchange and the sort their columns.
 *
 * @param positions where the columns {@code input}, which the expressions read, are in the rows
 */
public record SortedValues(List<Expression> expressions, List<Column> input, int[] positions) implements Serializable {
    /** Prepares the expressions for rows that have the columns {@code layout}. */
    public static SortedValues of(List<Expression> expressions, List<Column> layout) {
        Set<Column> read = new LinkedHashSet<>();
        expressions.forEach(expression -> expression.collectColumns(read));
        return new SortedValues(
                expressions,
                List.copyOf(read),
                read.stream().mapToInt(layout::indexOf).toArray());
    }

    Batch evaluate(Partitions partitions, OperatorContext context) {
        return new Evaluator(expressions, input, context.unparsed()).evaluate(partitions.sorted(positions));
    }
}
