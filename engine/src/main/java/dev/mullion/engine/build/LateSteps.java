package dev.mullion.engine.build;

import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.engine.sink.Write;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.LateRows;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Watermark;
import dev.mullion.planner.stream.JoinTiming;
import dev.mullion.planner.stream.StreamTraits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends the rows that a job drops as late to their table. Each row carries its {@link LateRows#original} up to the
 * steps that judge it, so an operator need do no more than drop rows of its own input.
 */
final class LateSteps {
    private final Map<Column, Watermark> sources = new LinkedHashMap<>();
    private final Flow.Ids ids;
    private final StreamTraits traits;
    private final BindContext context;

    LateSteps(Flow.Ids ids, StreamTraits traits, BindContext context) {
        this.ids = ids;
        this.traits = traits;
        this.context = context;
    }

    /** The columns that carry originals. Whatever flow has one must pass it on. */
    List<Column> originals() {
        return List.copyOf(sources.keySet());
    }

    /** The plan with the same columns, in which the nodes that may drop late rows get their originals too. */
    Plan carryOriginals(Plan plan) {
        return context.settings().lateTable().isEmpty() ? plan : Project.keeping(carry(plan, false), plan.columns());
    }

    /** The job's root with the steps that write the late rows of all the steps below it. */
    Node addTo(Node root) {
        List<Node> dropped = new ArrayList<>();
        if (!sources.isEmpty()) {
            collect(root, Collections.newSetFromMap(new IdentityHashMap<>()), dropped);
        }
        if (dropped.isEmpty()) {
            return root;
        }
        Watermark source = sources.values().stream()
                .max(Comparator.comparing(WriteSteps::isEndless))
                .orElseThrow();
        Write write = new Write(source, (WritableTable) late(source).table());
        return new Node.Concat(List.of(root, SideWrites.until(root, "late", new Node.Concat(dropped), write, ids)));
    }

    private Plan carry(Plan plan, boolean isWanted) {
        boolean judges = mayDropRows(plan);
        List<Plan> inputs = plan.inputs().stream()
                .map(input -> carry(input, isWanted || judges))
                .toList();
        return switch (plan) {
            case Watermark watermark
            when isWanted && watermark.late() != null -> {
                Named<Expression> original = late(watermark).original();
                sources.put(original.column(), watermark);
                yield watermark
                        .withLate(null)
                        .withInputs(List.of(project(inputs.getFirst(), plan.columns(), List.of(original))));
            }
            case Project project
            when isWanted -> {
                List<Named<Expression>> outputs = new ArrayList<>(project.outputs());
                originalsOf(inputs).forEach(original -> outputs.add(Named.keep(original)));
                yield new Project(inputs.getFirst(), outputs);
            }
            case Union union -> unite(union, inputs, isWanted ? originalsOf(inputs) : List.of());
            default -> inputs.isEmpty() ? plan : plan.withInputs(inputs);
        };
    }

    private boolean mayDropRows(Plan plan) {
        return switch (plan) {
            case AssignWindows assign -> assign.windows().shape() instanceof TimeWindows.MergedSession;
            case Join join -> JoinTiming.of(join, traits).isPresent();
            default -> plan instanceof Aggregate || plan instanceof Over || plan instanceof Sort;
        };
    }

    /** The originals of the other inputs are null in each. */
    private static Plan unite(Union union, List<Plan> inputs, List<Column> originals) {
        List<Plan> aligned = new ArrayList<>();
        for (Plan input : inputs) {
            List<Named<Expression>> more = originals.stream()
                    .map(original -> new Named<Expression>(
                            original,
                            input.columns().contains(original) ? original : new Literal(null, original.type())))
                    .toList();
            aligned.add(project(input, union.inputs().get(aligned.size()).columns(), more));
        }
        return new Union(aligned, Operands.concat(union.columns(), originals));
    }

    private static Plan project(Plan input, List<Column> kept, List<Named<Expression>> more) {
        List<Named<Expression>> outputs =
                new ArrayList<>(Project.keeping(input, kept).outputs());
        outputs.addAll(more);
        return new Project(input, outputs);
    }

    private List<Column> originalsOf(List<Plan> plans) {
        return plans.stream()
                .flatMap(plan -> plan.columns().stream())
                .filter(sources::containsKey)
                .toList();
    }

    private void collect(Node node, Set<Node> seen, List<Node> dropped) {
        if (!seen.add(node)) {
            return;
        }
        node.sources().forEach(source -> collect(source, seen, dropped));
        if (node instanceof Node.Apply step) {
            for (int input = 0; input < step.inputs().size(); input++) {
                int tag = step.inputs().size() == 1 ? OperatorContext.LATE : OperatorContext.lateOf(input);
                Flow rows = new Flow(
                        new Node.Side(step, tag), ids.columnsOf(step.sources().get(input)), ids);
                for (Column original : rows.updates() ? List.<Column>of() : rows.having(sources.keySet())) {
                    dropped.add(SideWrites.stored(
                                    rows, original, late(sources.get(original)).values(), context)
                            .node());
                }
            }
        }
    }

    private static LateRows late(@Nullable Watermark source) {
        return Objects.requireNonNull(Objects.requireNonNull(source).late());
    }
}
