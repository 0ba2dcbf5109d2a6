package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import java.util.List;

/** Turns a log of upserts into the table that it describes: the last row of each key, unless that deletes it. */
final class Upserts {
    private Upserts() {}

    /** The last column of {@code log} says whether a row deletes its key. The result has the other columns. */
    static Plan latest(Plan log, List<Integer> key, Environment environment) {
        List<Column> keys = key.stream().map(log.columns()::get).toList();
        Resolved lasts = Deduplication.oneOfEachKey("last", Resolved.of(log, environment), keys, environment);
        List<Column> columns = lasts.scope().columns();
        Plan present = new Filter(lasts.plan(), environment.call("not", columns.removeLast()));
        return Project.keeping(present, columns);
    }
}
