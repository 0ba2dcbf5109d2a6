package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The rows of {@code anchor}, and then those of {@code step}, level after level until one is empty. The columns of both
 * match this node's by position and have their types.
 *
 * @param id tells this recursion's {@link PreviousLevel} from those of others around it
 */
public record Recursion(long id, Plan anchor, Plan step, List<Column> columns, long maxLevels, long maxRows)
        implements Plan {
    @Override
    public List<Plan> inputs() {
        return List.of(anchor, step);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Recursion(id, inputs.getFirst(), inputs.getLast(), columns, maxLevels, maxRows);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return this;
    }
}
