package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** Values computed from each row. */
public record Project(Plan input, List<Named<Expression>> outputs) implements Plan {
    /** Just these columns of the input. */
    public static Project keeping(Plan input, List<Column> columns) {
        return new Project(input, columns.stream().map(Named::keep).toList());
    }

    @Override
    public List<Column> columns() {
        return Named.columns(outputs);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Project(inputs.getFirst(), outputs);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Project(input, Named.map(outputs, rewrite));
    }
}
