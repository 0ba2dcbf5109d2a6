package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.plan.Aggregate;

/** GROUP BY without time windows over a stream, whose results are withdrawn as they change. */
final class UpdatingAggregateSteps {
    private UpdatingAggregateSteps() {}

    static Flow of(Aggregate plan, Inputs inputs) {
        throw Condition.UNSUPPORTED_FEATURE.error("GROUP BY over a stream is not supported.");
    }
}
