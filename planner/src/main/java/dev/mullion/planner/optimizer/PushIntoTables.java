package dev.mullion.planner.optimizer;

import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import java.util.List;

/** Tells a table the conditions of its scan and a limit above it, for one that can do such work where its rows lie. */
final class PushIntoTables implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return switch (plan) {
            case Scan scan
            when !scan.filters().isEmpty() ->
                scan.withTable(scan.table().keepingRows(scan.fieldsByColumn(), scan.filters()));
            case Limit limit
            when limit.input() instanceof Scan scan && limit.count() > 0 ->
                limit.withInputs(List.of(scan.withTable(scan.table().keepingFirst(limit.end()))));
            default -> plan;
        };
    }
}
