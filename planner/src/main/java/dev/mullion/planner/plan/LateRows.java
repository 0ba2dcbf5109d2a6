package dev.mullion.planner.plan;

import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.TargetTable;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Where a stream's rows go if a step further on drops them as late.
 *
 * @param original a struct of the stream's columns, which travels with each row up to that step
 * @param values the table's stored columns, computed from that struct
 */
public record LateRows(Named<Expression> original, List<Expression> values, TargetTable table) {
    LateRows map(UnaryOperator<Expression> rewrite) {
        return new LateRows(new Named<>(original.column(), rewrite.apply(original.value())), values, table);
    }
}
