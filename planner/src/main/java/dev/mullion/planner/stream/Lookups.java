package dev.mullion.planner.stream;

import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import java.util.List;
import java.util.Optional;

/** Recognizes the right side of a lookup join: a table, with nothing above it but projections and conditions. */
public final class Lookups {
    private Lookups() {}

    /** The scan in which the join looks up its keys, if it does. */
    public static Optional<Scan> scanOf(Join join) {
        return scanUnder(join.right()).filter(scan -> scan.table().isLookedUp());
    }

    /** The same rows from a table that takes lookups, if it has such a form. */
    public static Optional<Plan> lookedUp(Plan rows) {
        return switch (rows) {
            case Scan scan -> scan.table().forLookups().map(scan::withTable);
            default ->
                isRowByRow(rows)
                        ? lookedUp(rows.inputs().getFirst()).map(input -> rows.withInputs(List.of(input)))
                        : Optional.empty();
        };
    }

    private static Optional<Scan> scanUnder(Plan rows) {
        if (rows instanceof Scan scan) {
            return Optional.of(scan);
        }
        return isRowByRow(rows) ? scanUnder(rows.inputs().getFirst()) : Optional.empty();
    }

    private static boolean isRowByRow(Plan plan) {
        return plan instanceof Project || plan instanceof Filter;
    }
}
