package dev.mullion.session;

import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Sort;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Cuts a plan over a stream in two: the part that runs as the rows come, and the projections and the sort above it,
 * which are applied once to the table that is left at the end.
 */
final class Ending {
    private final Plan whole;
    private final Plan stream;
    private boolean sorts;

    Ending(Plan whole) {
        this.whole = whole;
        stream = streamOf(whole, new LinkedHashSet<>(whole.columns()));
    }

    Plan stream() {
        return stream;
    }

    boolean sorts() {
        return sorts;
    }

    FinalTable newTable(boolean updates) {
        return new FinalTable(Column.schemaOf(stream.columns()), updates);
    }

    /** The rest of the plan, over the table that {@link #stream} has left. */
    Plan rest(FinalTable table) {
        List<Column> columns = stream.columns();
        return restOf(
                whole,
                new Scan(table, IntStream.range(0, columns.size()).boxed().toList(), columns, List.of()));
    }

    private Plan streamOf(Plan plan, Set<Column> read) {
        if (plan instanceof Project project) {
            read.clear();
            project.expressions().forEach(value -> value.collectColumns(read));
            return streamOf(project.input(), read);
        }
        if ((plan instanceof Limit limit ? limit.input() : plan) instanceof Sort sort) {
            sorts = true;
            sort.expressions().forEach(value -> value.collectColumns(read));
            return Project.keeping(plan instanceof Limit ? plan : sort.input(), List.copyOf(read));
        }
        return Project.keeping(plan, List.copyOf(read));
    }

    private static Plan restOf(Plan plan, Plan table) {
        if (plan instanceof Project project) {
            return project.withInputs(List.of(restOf(project.input(), table)));
        }
        return (plan instanceof Limit limit ? limit.input() : plan) instanceof Sort sort
                ? sort.withInputs(List.of(table))
                : table;
    }
}
