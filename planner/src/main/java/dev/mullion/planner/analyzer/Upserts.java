package dev.mullion.planner.analyzer;

import dev.mullion.function.FunctionTable;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import java.util.ArrayList;
import java.util.List;

/** Turns a log of upserts into the table that it describes: the last row of each key, unless that deletes it. */
final class Upserts {
    private Upserts() {}

    /** The last column of {@code log} says whether a row deletes its key. The result has the other columns. */
    static Plan latest(Plan log, List<Integer> key, Environment environment) {
        List<Column> keys = key.stream().map(log.columns()::get).toList();
        List<Named<AggregateCall>> lasts = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Column column : log.columns()) {
            columns.add(keys.contains(column) ? column : Column.fresh(column.name(), column));
            if (!keys.contains(column)) {
                Invocation last = new Invocation("last", List.of(column), environment.context());
                lasts.add(new Named<>(
                        columns.getLast(), CallBinder.definition("last").bindAggregate(last)));
            }
        }
        Plan groups = new Aggregate(log, keys.stream().map(Named::keep).toList(), null, lasts);
        Plan present = new Filter(groups, FunctionTable.call("not", environment.context(), columns.removeLast()));
        return Project.keeping(present, columns);
    }
}
