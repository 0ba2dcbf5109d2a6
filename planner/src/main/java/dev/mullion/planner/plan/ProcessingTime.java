package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The rows of a stream, each followed by the TIMESTAMP at which it passes. */
public record ProcessingTime(Plan input, Column column) implements Plan {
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
        return new ProcessingTime(inputs.getFirst(), column);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return this;
    }
}
