package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.WindowCall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** Each row, followed by the OVER calls that share one PARTITION BY and ORDER BY. */
public record Over(Plan input, List<Expression> partitionBy, List<SortKey> orderBy, List<Named<WindowCall>> calls)
        implements Plan {
    @Override
    public List<Column> columns() {
        // One list for a whole stack of them, which a select list with many windows makes.
        Deque<Over> stack = new ArrayDeque<>();
        Plan below = this;
        while (below instanceof Over over) {
            stack.push(over);
            below = over.input;
        }
        List<Column> columns = new ArrayList<>(below.columns());
        stack.forEach(over -> columns.addAll(Named.columns(over.calls)));
        return columns;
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
