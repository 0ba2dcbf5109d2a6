package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Broadcast;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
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
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import dev.mullion.planner.plan.Watermark;
import java.util.List;

/** Guesses sizes without reading any data. A guess may change how fast a join is and the order of its rows, no more. */
public final class Estimates {
    /** The share of rows that a condition is taken to keep. It errs high: a table built from too many rows hurts most. */
    private static final double KEPT = 0.5;

    private static final int COUNTED_CONDITIONS = 3;
    private static final double ROWS_PER_GROUP = 10;

    private Estimates() {}

    /** About how many rows the plan gives, or the largest long if they are more. */
    public static long rows(Plan plan) {
        return (long) Math.ceil(of(plan));
    }

    private static double of(Plan plan) {
        return switch (plan) {
            case Scan scan -> scan.table().estimatedRows() * kept(scan.filters());
            case Range range -> (double) range.count();
            case Inline inline -> inline.rows().size();
            case Project project -> of(project.input());
            case Watermark watermark -> of(watermark.input());
            case RowIds ids -> of(ids.input());
            case ProcessingTime stamped -> of(stamped.input());
            case Sort sort -> of(sort.input());
            case Over over -> of(over.input());
            case Filter filter -> of(filter.input()) * kept(Logical.conjuncts(filter.condition()));
            case Limit limit -> Math.min(of(limit.input()), (double) limit.count());
            case AssignWindows assign -> of(assign.input()) * windowsPerRow(assign.windows());
            case Unnest unnest -> of(unnest.input()) * ROWS_PER_GROUP;
            case Repartition repartition -> of(repartition.input());
            case SortWithinParts sort -> of(sort.input());
            case Broadcast fewRows -> Math.min(of(fewRows.input()), 1);
            case Recursion recursion -> of(recursion.anchor()) + of(recursion.step()) * ROWS_PER_GROUP;
            case PreviousLevel level -> ROWS_PER_GROUP;
            case Repeat repeat -> of(repeat.input()) * repeat.times();
            case Aggregate aggregate ->
                aggregate.keys().isEmpty() && aggregate.windows() == null ? 1 : of(aggregate.input()) / ROWS_PER_GROUP;
            case Join join -> ofJoin(join);
            case Union union ->
                union.inputs().stream().mapToDouble(Estimates::of).sum();
        };
    }

    /** A condition is taken to match each row of the larger side with one row of the smaller. */
    private static double ofJoin(Join join) {
        double left = of(join.left());
        if (!join.kind().hasRightColumns()) {
            return left * KEPT;
        }
        double right = of(join.right());
        return join.condition().equals(Literal.TRUE) ? Math.min(left * right, 0x1p63) : Math.max(left, right);
    }

    private static double kept(List<Expression> conditions) {
        return Math.pow(KEPT, Math.min(conditions.size(), COUNTED_CONDITIONS));
    }

    private static double windowsPerRow(TimeWindows windows) {
        return windows.shape() instanceof TimeWindows.Aligned aligned ? (double) aligned.size() / aligned.period() : 1;
    }
}
