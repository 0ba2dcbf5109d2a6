package dev.mullion.planner.estimate;

import dev.mullion.columns.scan.ColumnStatistics;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Broadcast;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.PreviousLevel;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Range;
import dev.mullion.planner.plan.Recursion;
import dev.mullion.planner.plan.Repeat;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Guesses the rows of plans without reading any, and remembers each node's guess. A guess may change how fast a join is
 * and the order of its rows, no more.
 */
public final class Estimates {
    /** Work on so few rows costs nothing, however it is done. */
    public static final long FEW_ROWS = 1000;

    /** People group by keys that repeat. */
    private static final double MIN_ROWS_PER_GROUP = 2;

    /** For the elements of an array and the levels of a recursion, of which nothing is known. */
    private static final double ROWS_PER_EXPANSION = 10;

    private final IdentityHashMap<Plan, Estimate> known = new IdentityHashMap<>();

    public double rows(Plan plan) {
        return of(plan).rows();
    }

    public Estimate of(Plan plan) {
        Estimate estimate = known.get(plan);
        if (estimate == null) {
            estimate = derive(plan);
            known.put(plan, estimate);
        }
        return estimate;
    }

    private Estimate derive(Plan plan) {
        return switch (plan) {
            case Scan scan -> ofScan(scan);
            case Range range -> ofRange(range);
            case Inline inline -> resized(inline, inline.rows().size());
            case Project project -> ofProject(project);
            case Filter filter -> of(filter.input()).where(Logical.conjuncts(filter.condition()));
            case Limit limit -> resized(limit, Math.min(rows(limit.input()), (double) limit.count()));
            case AssignWindows assign -> resized(assign, rows(assign.input()) * windowsPerRow(assign.windows()));
            case Repeat repeat -> resized(repeat, rows(repeat.input()) * repeat.times());
            case Aggregate aggregate -> ofAggregate(aggregate);
            case Join join ->
                new JoinSize(of(join.left()), of(join.right()), join.kind(), Logical.conjuncts(join.condition()))
                        .estimate();
            case Union union -> ofUnion(union);
            case Unnest unnest -> resized(unnest, rows(unnest.input()) * ROWS_PER_EXPANSION);
            case Broadcast hinted -> resized(hinted, 1);
            case Recursion recursion ->
                resized(recursion, rows(recursion.anchor()) + rows(recursion.step()) * ROWS_PER_EXPANSION);
            case PreviousLevel level -> resized(level, ROWS_PER_EXPANSION);
            default ->
                resized(
                        plan,
                        plan.inputs().isEmpty() ? FEW_ROWS : rows(plan.inputs().getFirst()));
        };
    }

    /** So many rows, in which the columns of the first input keep their values. */
    private Estimate resized(Plan plan, double rows) {
        Map<Column, Spread> passed = plan.inputs().isEmpty()
                ? Map.of()
                : of(plan.inputs().getFirst()).spreads();
        Map<Column, Spread> spreads = new HashMap<>();
        Spread unknown = Spread.unknown(Math.max(1, rows));
        plan.columns().forEach(column -> spreads.put(column, passed.getOrDefault(column, unknown)));
        return Estimate.of(rows, spreads);
    }

    private static Estimate ofScan(Scan scan) {
        double rows = (double) Math.max(1, scan.table().estimatedRows());
        Map<Column, Spread> spreads = new HashMap<>();
        for (int i = 0; i < scan.columns().size(); i++) {
            Column column = scan.columns().get(i);
            spreads.put(column, Spread.of(scan.table().statistics(scan.fields().get(i)), column.type(), rows));
        }
        return Estimate.of(rows, spreads).where(scan.filters());
    }

    private static Estimate ofRange(Range range) {
        double rows = (double) Math.max(1, range.count());
        ColumnStatistics values = new ColumnStatistics(
                rows, (double) Math.min(range.start(), range.end()), (double) Math.max(range.start(), range.end()));
        return new Estimate(
                rows, Map.of(range.column(), Spread.of(values, range.column().type(), rows)));
    }

    private Estimate ofProject(Project project) {
        Estimate input = of(project.input());
        Map<Column, Spread> spreads = new HashMap<>();
        project.outputs().forEach(output -> spreads.put(output.column(), input.spreadOf(output.value())));
        return new Estimate(input.rows(), spreads);
    }

    private Estimate ofAggregate(Aggregate aggregate) {
        Estimate input = of(aggregate.input());
        double combinations = aggregate.windows() == null ? 1 : input.rows();
        for (Named<Expression> key : aggregate.keys()) {
            combinations *= input.spreadOf(key.value()).distinct();
        }
        double groups = Math.max(1, Math.min(combinations, input.rows() / MIN_ROWS_PER_GROUP));
        Map<Column, Spread> spreads = new HashMap<>();
        aggregate.columns().forEach(column -> spreads.put(column, Spread.unknown(groups)));
        aggregate
                .keys()
                .forEach(key ->
                        spreads.put(key.column(), input.spreadOf(key.value()).grouped(groups)));
        return new Estimate(groups, spreads);
    }

    /** The inputs are taken to draw on the same values. */
    private Estimate ofUnion(Union union) {
        double rows = 0;
        Map<Column, Spread> spreads = new HashMap<>();
        for (Plan input : union.inputs()) {
            Estimate part = of(input);
            rows += part.rows();
            List<Column> own = input.columns();
            for (int i = 0; i < own.size(); i++) {
                spreads.merge(union.columns().get(i), part.spreadOf(own.get(i)), Spread::or);
            }
        }
        return Estimate.of(rows, spreads);
    }

    private static double windowsPerRow(TimeWindows windows) {
        return windows.shape() instanceof TimeWindows.Aligned aligned ? (double) aligned.size() / aligned.period() : 1;
    }
}
