package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rows of each input in turn, in new columns. The inputs' columns match them by position and have their types. */
public record Union(List<Plan> inputs, List<Column> columns) implements Plan {
    @Override
    public Plan withInputs(List<Plan> others) {
        return new Union(others, columns);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return this;
    }
}
