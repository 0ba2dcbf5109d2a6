package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rows written in the query, perhaps none. Each value has its column's type and reads no column. */
public record Inline(List<Column> columns, List<List<Expression>> rows) implements Plan {
    /** What a SELECT without FROM reads. */
    public static final Inline ONE_ROW = new Inline(List.of(), List.of(List.of()));

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Inline(
                columns,
                rows.stream().map(row -> row.stream().map(rewrite).toList()).toList());
    }
}
