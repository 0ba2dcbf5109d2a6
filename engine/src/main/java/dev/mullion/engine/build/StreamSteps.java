package dev.mullion.engine.build;

import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import java.util.Optional;
import java.util.Set;

/** Chooses the steps for the nodes that a stream cannot hold until its end. */
final class StreamSteps {
    private StreamSteps() {}

    /** The steps of a node over a stream, or empty if they are those of batch mode. */
    static Optional<Flow> of(Plan plan, Inputs inputs, Set<Column> needed) {
        return switch (plan) {
            case Aggregate aggregate ->
                StreamWindowSteps.aggregate(aggregate, inputs)
                        .or(() -> Optional.of(UpdatingAggregateSteps.of(aggregate, inputs)));
            case Join join -> Optional.of(StreamJoinSteps.of(join, inputs, needed));
            default -> StreamOrderSteps.of(plan, inputs, needed);
        };
    }
}
