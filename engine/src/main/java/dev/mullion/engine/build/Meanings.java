package dev.mullion.engine.build;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.engine.sink.Write;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.explain.PlanText;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.RowIds;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Watermark;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Says what each source and step of a stream stands for, so that a checkpoint is not given to one that would read its
 * state wrongly. Steps without state need no meaning, so filters and projections may change, but for those that
 * decide what a step with state reads.
 */
final class Meanings {
    private final IdentityHashMap<Node, String> byNode = new IdentityHashMap<>();

    /** The columns that each finished node of the plan has in the job. */
    private final IdentityHashMap<Plan, List<Column>> built = new IdentityHashMap<>();

    private final Flow.Ids ids;
    private final StreamTraits traits;
    private final Origins origins;
    private final boolean isWanted;

    Meanings(Flow.Ids ids, StreamTraits traits, Settings settings) {
        this.ids = ids;
        this.traits = traits;
        origins = new Origins(Zone.of(settings.timeZone()).zoneId());
        isWanted = settings.checkpointFolder().isPresent();
    }

    IdentityHashMap<Node, String> byNode() {
        return byNode;
    }

    /** Builds the steps of a plan's node, and gives its meaning to those that its inputs have not claimed. */
    Flow of(Plan plan, Supplier<Flow> steps) {
        int before = ids.made().size();
        Flow flow = steps.get();
        if (isWanted) {
            // A static table is read again as it is at the restart, so how it is computed may change.
            if (traits.isStream(plan)) {
                parts(plan).reversed().forEach(origins::add);
            }
            explain(before, plan instanceof Scan scan ? scan.table().description() : describe(plan, flow));
            built.put(plan, flow.columns());
        }
        return flow;
    }

    /** Builds the steps that write a table. Those of a table with a key hold the rows that may be withdrawn. */
    Node write(Write write, Supplier<Flow> input) {
        int before = ids.made().size();
        Flow rows = input.get();
        Node node = WriteSteps.of(write, rows);
        WritableTable table = write.table();
        explain(
                before,
                rows.updates() && table.accepts() == WritableTable.Accepts.UPSERTS
                        ? table.description() + " of " + types(write.plan().columns()) + " by the columns "
                                + table.primaryKey()
                        : table.description());
        return node;
    }

    private void explain(int from, String meaning) {
        ids.made().subList(from, ids.made().size()).forEach(node -> byNode.putIfAbsent(node, meaning));
    }

    private String describe(Plan plan, Flow flow) {
        // Their state is a time or a count, whatever the rows are.
        boolean holdsNoRows = plan instanceof Watermark || plan instanceof ProcessingTime || plan instanceof RowIds;
        boolean isStateless = plan instanceof Project || plan instanceof Union || !traits.isStream(plan);
        return holdsNoRows || isStateless
                ? ""
                : describe(plan) + options(plan) + " giving " + list(flow.columns()) + origins.explain(read(plan))
                        + filters(plan);
    }

    /** What EXPLAIN leaves out of calls, such as the size of a sketch. */
    private String options(Plan plan) {
        List<String> options = parts(plan).stream()
                .flatMap(part -> switch (part) {
                    case Aggregate aggregate ->
                        aggregate.aggregates().stream()
                                .map(call -> call.value().aggregator().options());
                    case Over over ->
                        over.calls().stream()
                                .map(call -> call.value().function().options());
                    default -> Stream.<String>empty();
                })
                .toList();
        return options.stream().allMatch(String::isEmpty) ? "" : " with " + options;
    }

    /** The node, and then those below it that its steps stand for too. */
    private List<Plan> parts(Plan plan) {
        List<Plan> parts = new ArrayList<>(List.of(plan));
        plan.inputs().stream().filter(input -> !built.containsKey(input)).forEach(input -> parts.addAll(parts(input)));
        return parts;
    }

    /** Columns that a step only carries may change, unless a withdrawal has to find its row by them. */
    private List<Expression> read(Plan plan) {
        List<Expression> read = new ArrayList<>();
        for (Plan part : parts(plan)) {
            read.addAll(part.expressions());
            part.inputs().stream()
                    .filter(input -> built.containsKey(input) && mayUpdate(input))
                    .forEach(input -> read.addAll(built.get(input)));
        }
        return read;
    }

    /** Another filter on rows that update would pass withdrawals of rows that it had not passed, or keep them back. */
    private String filters(Plan plan) {
        return plan.inputs().stream()
                .filter(this::mayUpdate)
                .map(input -> (input instanceof Filter filter ? " if " + origins.of(filter.condition()) : "")
                        + filters(input))
                .collect(Collectors.joining());
    }

    private boolean mayUpdate(Plan plan) {
        return built.getOrDefault(plan, List.of(Flow.SIGN)).contains(Flow.SIGN);
    }

    private static List<String> types(List<Column> columns) {
        return columns.stream().map(column -> column.type().simpleName()).toList();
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
