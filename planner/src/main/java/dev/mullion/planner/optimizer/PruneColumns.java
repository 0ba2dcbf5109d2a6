package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Broadcast;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.PreviousLevel;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Range;
import dev.mullion.planner.plan.Recursion;
import dev.mullion.planner.plan.Repartition;
import dev.mullion.planner.plan.Repeat;
import dev.mullion.planner.plan.RowIds;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortWithinParts;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import dev.mullion.planner.plan.UserCode;
import dev.mullion.planner.plan.Watermark;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drops the columns, aggregates and OVER calls that nothing reads, down to the fields of each scan. */
final class PruneColumns {
    private PruneColumns() {}

    /** A plan with the same rows that has the wanted columns, in any order and perhaps among others. */
    static Plan in(Plan plan, List<Column> wanted) {
        return prune(plan, new HashSet<>(wanted));
    }

    private static Plan prune(Plan plan, Set<Column> wanted) {
        return switch (plan) {
            case Scan scan -> pruneScan(scan, plusRead(wanted, scan));
            case Range range -> range;
            case Inline inline -> pruneInline(inline, wanted);
            case Union union -> pruneUnion(union, wanted);
            case Project project ->
                pruneInputs(new Project(project.input(), only(project.outputs(), wanted)), Set.of());
            case Aggregate aggregate -> pruneAggregate(aggregate, wanted);
            case Over over -> pruneOver(over, wanted);
            case Filter filter -> pruneInputs(filter, wanted);
            case Watermark watermark -> pruneInputs(watermark, wanted);
            case TriggerStep step -> pruneInputs(step, wanted);
            case UserCode code -> pruneInputs(code, Set.of());
            case RowIds ids -> wanted.contains(ids.column()) ? pruneInputs(ids, wanted) : prune(ids.input(), wanted);
            case ProcessingTime stamped -> pruneInputs(stamped, wanted);
            case Limit limit -> pruneInputs(limit, wanted);
            case AssignWindows assign -> narrowInputs(assign, wanted);
            case Unnest unnest -> pruneInputs(unnest, wanted);
            case Repartition repartition -> pruneInputs(repartition, wanted);
            case SortWithinParts sort -> pruneInputs(sort, wanted);
            case Broadcast broadcast -> pruneInputs(broadcast, wanted);
            case Recursion recursion ->
                Rule.mapInputs(recursion, input -> exactly(in(input, input.columns()), input.columns()));
            case PreviousLevel level -> level;
            case Repeat repeat -> narrowInputs(repeat, wanted);
            case Join join -> narrowInputs(join, wanted);
            case Sort sort -> narrowInputs(sort, wanted);
        };
    }

    private static Plan pruneInputs(Plan plan, Set<Column> passedOn) {
        Set<Column> needed = plusRead(passedOn, plan);
        return Rule.mapInputs(plan, input -> prune(input, needed));
    }

    /** For a node that holds or copies whole rows, and so should get no column to spare. */
    private static Plan narrowInputs(Plan plan, Set<Column> passedOn) {
        Set<Column> needed = plusRead(passedOn, plan);
        return Rule.mapInputs(plan, input -> {
            Plan pruned = prune(input, needed);
            List<Column> columns = pruned.columns();
            return exactly(pruned, pick(columns, positions(columns, needed)));
        });
    }

    private static Plan pruneScan(Scan scan, Set<Column> needed) {
        List<Integer> kept = positions(scan.columns(), needed);
        return new Scan(scan.table(), pick(scan.fields(), kept), pick(scan.columns(), kept), scan.filters());
    }

    private static Plan pruneInline(Inline inline, Set<Column> wanted) {
        List<Integer> kept = positions(inline.columns(), wanted);
        return new Inline(
                pick(inline.columns(), kept),
                inline.rows().stream().map(row -> pick(row, kept)).toList());
    }

    private static Plan pruneUnion(Union union, Set<Column> wanted) {
        List<Integer> kept = positions(union.columns(), wanted);
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : union.inputs()) {
            List<Column> columns = pick(input.columns(), kept);
            inputs.add(exactly(in(input, columns), columns));
        }
        return new Union(inputs, pick(union.columns(), kept));
    }

    private static Plan pruneAggregate(Aggregate aggregate, Set<Column> wanted) {
        Aggregate pruned = new Aggregate(
                aggregate.input(), aggregate.keys(), aggregate.windows(), only(aggregate.aggregates(), wanted));
        return pruned.columns().isEmpty() ? Inline.ONE_ROW : pruneInputs(pruned, Set.of());
    }

    private static Plan pruneOver(Over over, Set<Column> wanted) {
        List<Named<WindowCall>> calls = only(over.calls(), wanted);
        return calls.isEmpty()
                ? prune(over.input(), wanted)
                : narrowInputs(new Over(over.input(), over.partitionBy(), over.orderBy(), calls), wanted);
    }

    private static Set<Column> plusRead(Set<Column> columns, Plan reader) {
        Set<Column> all = new HashSet<>(columns);
        for (Expression expression : reader.expressions()) {
            expression.collectColumns(all);
        }
        return all;
    }

    private static Plan exactly(Plan plan, List<Column> columns) {
        return plan.columns().equals(columns) ? plan : Project.keeping(plan, columns);
    }

    private static <T> List<Named<T>> only(List<Named<T>> all, Set<Column> wanted) {
        return pick(all, positions(Named.columns(all), wanted));
    }

    /** Where each wanted column first stands. */
    private static List<Integer> positions(List<Column> columns, Set<Column> wanted) {
        Set<Column> seen = new HashSet<>();
        List<Integer> positions = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if (wanted.contains(columns.get(i)) && seen.add(columns.get(i))) {
                positions.add(i);
            }
        }
        return positions;
    }

    private static <T> List<T> pick(List<T> all, List<Integer> positions) {
        List<T> picked = new ArrayList<>(positions.size());
        for (int position : positions) {
            picked.add(all.get(position));
        }
        return picked;
    }
}
