package dev.mullion.planner.plan;

import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A row for each group: its keys, its window's start and end if there are windows, and its aggregates. With neither
 * keys nor windows there is exactly one row. DISTINCT is an aggregate with keys alone.
 *
 * <p>Keys and aggregates cannot read the window. A query that needs that groups an {@link AssignWindows} instead.
 */
public record Aggregate(
        Plan input, List<Named<Expression>> keys, @Nullable TimeWindows windows, List<Named<AggregateCall>> aggregates)
        implements Plan {
    @Override
    public List<Column> columns() {
        List<Column> columns = new ArrayList<>(Named.columns(keys));
        if (windows != null) {
            columns.add(windows.start());
            columns.add(windows.end());
        }
        columns.addAll(Named.columns(aggregates));
        return columns;
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Aggregate(inputs.getFirst(), keys, windows, aggregates);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Aggregate(
                input,
                Named.map(keys, rewrite),
                windows == null ? null : windows.map(rewrite),
                Named.map(
                        aggregates,
                        call -> call.withArguments(
                                call.arguments().stream().map(rewrite).toList())));
    }
}
