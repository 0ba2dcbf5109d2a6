package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.RowIdOperator;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.RowIds;
import java.util.List;
import java.util.Set;

/** The step that numbers rows. A stream is one part, so that its ids do not depend on the threads. */
final class RowIdSteps {
    private RowIdSteps() {}

    static Flow of(RowIds plan, Inputs inputs, Set<Column> needed) {
        Flow input = inputs.input(plan, needed);
        if (!needed.contains(plan.column())) {
            return input;
        }
        if (input.updates()) {
            // A withdrawal would get another value than the row that it withdraws.
            throw Condition.UNSUPPORTED_FEATURE
                    .error("Rows that are updated can have neither random values nor ids.")
                    .hint("Compute those before the step that updates.");
        }
        return input.then(
                inputs.traits().isStream(plan) ? Exchange.GATHER : Exchange.FORWARD,
                "row-ids",
                RowIdOperator.factory(),
                Operands.concat(input.columns(), List.of(plan.column())));
    }
}
