package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * At most {@code count} rows after the first {@code offset}, in the order they arrive. Directly above a {@link Sort},
 * the engine keeps only the leading rows while it sorts.
 */
public record Limit(Plan input, long offset, long count) implements Plan {
    /** The count of an OFFSET without a LIMIT. */
    public static final long ALL = Long.MAX_VALUE;

    /** The number of input rows that matter. */
    public long end() {
        return count > ALL - offset ? ALL : offset + count;
    }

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
        return new Limit(inputs.getFirst(), offset, count);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return this;
    }
}
