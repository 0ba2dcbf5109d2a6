package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Join;
import java.util.Set;

/** Joins of which a side is a stream. */
final class StreamJoinSteps {
    private StreamJoinSteps() {}

    static Flow of(Join plan, Inputs inputs, Set<Column> needed) {
        throw Condition.UNSUPPORTED_FEATURE.error("A join with a stream is not supported.");
    }
}
