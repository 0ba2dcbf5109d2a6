package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Broadcast;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Repartition;
import dev.mullion.planner.plan.Repeat;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortWithinParts;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * Moves each condition as near to the source as it can go, so that later steps see fewer rows.
 *
 * <p>Where a condition stands decides which rows can raise an error, in it and in the steps that it passes. So
 * conditions pass the nodes that they pass in Spark, and those that end up together keep their order.
 */
final class PushFilters {
    private PushFilters() {}

    static Plan in(Plan plan) {
        return push(plan, List.of());
    }

    /** The rows of the plan that meet the conditions. */
    static Plan push(Plan plan, List<Expression> conditions) {
        List<Expression> pending = new ArrayList<>();
        for (Expression condition : conditions) {
            if (Conditions.isNeverTrue(condition)) {
                return new Inline(plan.columns(), List.of());
            }
            pending.addAll(Implications.conjuncts(condition));
        }
        if (pending.isEmpty() && !(plan instanceof Filter || plan instanceof Join)) {
            return Rule.mapInputs(plan, PushFilters::in);
        }
        return switch (plan) {
            case Filter filter -> {
                pending.addFirst(filter.condition());
                yield push(filter.input(), pending);
            }
            case Scan scan -> {
                pending.addAll(0, scan.filters());
                yield new Scan(
                        scan.table(),
                        scan.fields(),
                        scan.columns(),
                        pending.stream().distinct().toList());
            }
            case Project project -> through(project, project.outputs(), pending);
            case Sort sort -> new Sort(push(sort.input(), pending), sort.keys());
            case AssignWindows assign
            when assign.windows().shape() instanceof TimeWindows.MergedSession sessions ->
                through(assign, kept(sessions.partitionBy()), pending);
            case AssignWindows assign -> through(assign, kept(assign.input().columns()), pending);
            case Aggregate aggregate when !aggregate.keys().isEmpty() -> through(aggregate, aggregate.keys(), pending);
            case Unnest unnest -> through(unnest, kept(unnest.input().columns()), pending);
            case Repartition moved
            when !(moved.scheme() instanceof Repartition.InTurn) -> through(moved, kept(moved.columns()), pending);
            case SortWithinParts sort -> through(sort, kept(sort.columns()), pending);
            case TriggerStep.EventTime timed -> {
                // As in Spark, rows that another column rules out do not move the watermark.
                List<Named<Expression>> others = kept(timed.columns());
                others.removeIf(other -> other.column().equals(timed.time()));
                yield through(timed, others, pending);
            }
            case Broadcast broadcast -> through(broadcast, kept(broadcast.columns()), pending);
            case Repeat repeat -> through(repeat, kept(repeat.input().columns()), pending);
            case Over over -> through(over, kept(over.partitionBy()), pending);
            case Join join -> JoinFilters.push(join, pending);
            case Union union ->
                Rule.mapInputs(
                        union, input -> push(input, new Substitution(union.columns(), input.columns()).apply(pending)));
            default -> Conditions.filter(Rule.mapInputs(plan, PushFilters::in), pending);
        };
    }

    /** Moves the conditions that read only the {@code passable} columns below a node with one input. */
    private static Plan through(Plan plan, List<Named<Expression>> passable, List<Expression> conditions) {
        Substitution values = new Substitution(passable);
        List<Expression> candidates = Conditions.takeThoseOn(new HashSet<>(Named.columns(passable)), conditions);
        List<Expression> moved = new ArrayList<>();
        for (Expression candidate : candidates) {
            // Inlining can double a condition at each projection. One that stays may guard those after it.
            if (!Substitution.isSmall(candidate) && candidate.columns().stream().anyMatch(values::computes)) {
                break;
            }
            moved.add(values.apply(candidate));
        }
        conditions.addAll(0, candidates.subList(moved.size(), candidates.size()));
        return Conditions.filter(Rule.mapInputs(plan, input -> push(input, moved)), conditions);
    }

    private static List<Named<Expression>> kept(List<? extends Expression> expressions) {
        List<Named<Expression>> columns = new ArrayList<>();
        for (Expression expression : expressions) {
            if (expression instanceof Column column) {
                columns.add(Named.keep(column));
            }
        }
        return columns;
    }
}
