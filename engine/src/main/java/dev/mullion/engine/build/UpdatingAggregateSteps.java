package dev.mullion.engine.build;

import dev.mullion.engine.aggregate.UpdatingGrouping;
import dev.mullion.engine.job.Exchange;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import java.util.List;
import java.util.Set;

/** GROUP BY without time windows over a stream, whose results are withdrawn as they change. */
final class UpdatingAggregateSteps {
    private UpdatingAggregateSteps() {}

    static Flow of(Aggregate plan, Inputs inputs) {
        return of(plan, inputs.input(plan, Set.of()), inputs);
    }

    static Flow of(Aggregate plan, Flow input, Inputs inputs) {
        Operands operands = new Operands();
        UpdatingGrouping spec = new UpdatingGrouping(
                new AggregateSteps(plan).grouping(Named.values(plan.keys()), operands),
                Named.values(plan.aggregates()),
                input.updates(),
                inputs.context().settings().stateTtl().toMillis());
        return operands.project(input)
                .then(
                        Exchange.byKey(spec.grouping().keys()),
                        "updating-aggregate",
                        spec,
                        Operands.concat(plan.columns(), spec.updates() ? List.of(Flow.SIGN) : List.of()));
    }
}
