package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Each row once for each of its windows, followed by the window's start and end. */
public record AssignWindows(Plan input, TimeWindows windows) implements Plan {
    @Override
    public List<Column> columns() {
        return Stream.concat(input.columns().stream(), Stream.of(windows.start(), windows.end()))
                .toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new AssignWindows(inputs.getFirst(), windows);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new AssignWindows(input, windows.map(rewrite));
    }
}
