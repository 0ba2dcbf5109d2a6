package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Each row beside each struct of its array {@code rows}, as a generator gives them.
 *
 * @param isOuter whether a row with a null or empty array comes out once, beside nulls
 * @param fields a column for each field of the structs. They follow the input's.
 */
public record Unnest(Plan input, Expression rows, boolean isOuter, List<Column> fields) implements Plan {
    @Override
    public List<Column> columns() {
        return Stream.concat(input.columns().stream(), fields.stream()).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Unnest(inputs.getFirst(), rows, isOuter, fields);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Unnest(input, rewrite.apply(rows), isOuter, fields);
    }
}
