package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import java.util.Optional;
import java.util.Set;

/** Time windows over a stream. */
final class StreamWindowSteps {
    private StreamWindowSteps() {}

    static Flow aggregate(Aggregate plan, Inputs inputs, Set<Column> needed) {
        throw Condition.UNSUPPORTED_FEATURE.error("Time windows over a stream are not supported.");
    }

    /** Empty if the steps are those of batch mode. */
    static Optional<Flow> assign(AssignWindows plan, Inputs inputs, Set<Column> needed) {
        return Optional.empty();
    }
}
