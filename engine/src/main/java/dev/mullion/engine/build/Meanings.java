package dev.mullion.engine.build;

import dev.mullion.engine.job.Node;
import dev.mullion.engine.sink.Write;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.explain.PlanText;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.RowIds;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Watermark;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Says what each source and step of a stream stands for, so that a checkpoint is not given to one that would read its
 * state wrongly. Steps without state need no meaning, and so a job's filters and projections may change.
 */
final class Meanings {
    private final IdentityHashMap<Node, String> byNode = new IdentityHashMap<>();

    /** The columns that each finished node of the plan has in the job. */
    private final IdentityHashMap<Plan, List<Column>> built = new IdentityHashMap<>();

    private final Flow.Ids ids;
    private final boolean isWanted;

    Meanings(Flow.Ids ids, boolean isWanted) {
        this.ids = ids;
        this.isWanted = isWanted;
    }

    IdentityHashMap<Node, String> byNode() {
        return byNode;
    }

    /** Builds the steps of a plan's node, and gives its meaning to those that its inputs have not claimed. */
    Flow of(Plan plan, Supplier<Flow> steps) {
        int before = ids.made().size();
        Flow flow = steps.get();
        if (isWanted) {
            explain(before, plan instanceof Scan scan ? scan.table().description() : describe(plan, flow));
            built.put(plan, flow.columns());
        }
        return flow;
    }

    /** The same for the steps that write a table. */
    Node of(Write write, Supplier<Node> steps) {
        int before = ids.made().size();
        Node node = steps.get();
        explain(before, write.table().description());
        return node;
    }

    private void explain(int from, String meaning) {
        ids.made().subList(from, ids.made().size()).forEach(node -> byNode.putIfAbsent(node, meaning));
    }

    private String describe(Plan plan, Flow flow) {
        // Their state is a time or a count, whatever the rows are.
        boolean holdsNoRows = plan instanceof Watermark || plan instanceof ProcessingTime || plan instanceof RowIds;
        return holdsNoRows ? "" : describe(plan) + " giving " + list(flow.columns());
    }

    /** An input that was not built by itself is part of the same steps. */
    private String describe(Plan plan) {
        return PlanText.line(plan) + " from "
                + plan.inputs().stream()
                        .map(input -> built.containsKey(input) ? list(built.get(input)) : describe(input))
                        .collect(Collectors.joining(" and "));
    }

    private static String list(List<Column> columns) {
        return columns.stream()
                .map(column -> column.name() + " " + column.type().simpleName())
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
