package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.WindowCall;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Each row, followed by the OVER calls that share one PARTITION BY and ORDER BY. */
public record Over(Plan input, List<Expression> partitionBy, List<SortKey> orderBy, List<Named<WindowCall>> calls)
        implements Plan {
    @Override
    public List<Column> columns() {
        return Stream.concat(input.columns().stream(), Named.columns(calls).stream())
                .toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Over(inputs.getFirst(), partitionBy, orderBy, calls);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Over(
                input,
                partitionBy.stream().map(rewrite).toList(),
                SortKey.map(orderBy, rewrite),
                Named.map(calls, call -> call.map(rewrite)));
    }
}
