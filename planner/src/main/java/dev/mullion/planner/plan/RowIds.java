package dev.mullion.planner.plan;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The rows, each followed by its {@link dev.mullion.function.kernel.RowId}. Random functions are computed from that
 * column, so no expression has state. The ids depend on the rows below and their order, so nothing moves through this node.
 */
public record RowIds(Plan input, Column column) implements Plan {
    public static Column newColumn() {
        return Column.fresh("row_id", ScalarType.BIGINT, false);
    }

    @Override
    public List<Column> columns() {
        return Stream.concat(input.columns().stream(), Stream.of(column)).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new RowIds(inputs.getFirst(), column);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return this;
    }
}
