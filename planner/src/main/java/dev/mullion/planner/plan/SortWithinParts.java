package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** The same parts, each with its rows in order. */
public record SortWithinParts(Plan input, List<SortKey> keys) implements Plan {
    @Override
    public List<Column> columns() {
        return input.columns();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new SortWithinParts(inputs.getFirst(), keys);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new SortWithinParts(input, SortKey.map(keys, rewrite));
    }
}
