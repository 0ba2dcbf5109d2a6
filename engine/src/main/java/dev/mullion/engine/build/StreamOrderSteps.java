package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Sort;
import java.util.Optional;
import java.util.Set;

/** What puts a stream's rows in order: OVER, Top-N, deduplication, ORDER BY and LIMIT. */
final class StreamOrderSteps {
    private StreamOrderSteps() {}

    /** Empty if the plan is none of these, or its steps are those of batch mode. */
    static Optional<Flow> of(Plan plan, Inputs inputs, Set<Column> needed) {
        if (plan instanceof Over || plan instanceof Sort) {
            throw Condition.UNSUPPORTED_FEATURE.error("Ordering a stream is not supported.");
        }
        return Optional.empty();
    }
}
