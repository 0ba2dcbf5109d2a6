package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Each row so many times over, as grouping sets need it.
 *
 * @param number the INT column that follows the input's, and counts a row's copies from 0
 */
public record Repeat(Plan input, int times, Column number) implements Plan {
    @Override
    public List<Column> columns() {
        return Stream.concat(input.columns().stream(), Stream.of(number)).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Repeat(inputs.getFirst(), times, number);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return this;
    }
}
