package dev.mullion.planner.plan;

import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.Table;

/** The rows of a query that a job computes once, however many scans read them. It equals only itself. */
public final class SharedQuery implements Table {
    private final Plan plan;
    private final long estimatedRows;

    public SharedQuery(Plan plan, long estimatedRows) {
        this.plan = plan;
        this.estimatedRows = estimatedRows;
    }

    /** Not yet optimized. */
    public Plan plan() {
        return plan;
    }

    @Override
    public String description() {
        return "a repeated query, computed once";
    }

    @Override
    public StructType schema() {
        return Column.schemaOf(plan.columns());
    }

    @Override
    public long estimatedRows() {
        return estimatedRows;
    }
}
