package dev.mullion.engine.build;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.rank.ClosedWindowOperator;
import dev.mullion.engine.rank.LeadingRowsOperator;
import dev.mullion.engine.window.LeadingRows;
import dev.mullion.engine.window.OverOperator;
import dev.mullion.engine.window.Partitioning;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.window.Rank;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.stream.OverTime;
import dev.mullion.planner.stream.RankLimit;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.stream.TimeRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of an OVER whose partitions are complete: at the end of the input, or when their window closes. */
final class OverSteps {
    private final Over over;
    private final Flow input;
    private final List<Column> kept;
    private final Operands operands = new Operands();
    private final Partitioning partitioning;
    private final int[] keptPositions;
    private final List<WindowCall> calls;

    private OverSteps(Over over, Flow input, Set<Column> needed) {
        this.over = over;
        this.input = input;
        kept = input.having(needed);
        partitioning = operands.addPartitioning(over.partitionBy(), over.orderBy());
        keptPositions = operands.add(kept);
        calls = operands.addCalls(Named.values(over.calls()));
    }

    static Flow of(Over over, Inputs inputs, Set<Column> needed) {
        OverSteps steps = new OverSteps(over, inputs.input(over, needed), needed);
        return steps.atEnd(steps.operands.project(steps.input));
    }

    /** The input of a filter. For a Top-N it lacks rows that the filter would drop. */
    static Flow below(Filter filter, Inputs inputs, Set<Column> needed) {
        RankLimit limit = RankLimit.of(filter).orElse(null);
        if (limit == null) {
            return inputs.input(filter, needed);
        }
        Set<Column> read = Operands.reading(needed, filter.expressions());
        OverSteps steps = new OverSteps(limit.over(), inputs.input(limit.over(), read), read);
        Flow rows = steps.operands.project(steps.input);
        return steps.atEnd(rows.then("leading", LeadingRowsOperator.factory(steps.leading(limit)), rows.columns()));
    }

    /** On a stream. With a limit, it lacks some of the rows beyond that. */
    static Flow inWindows(Over over, Flow input, @Nullable RankLimit limit, StreamTraits traits, Set<Column> needed) {
        Expression end = OverTime.windowEnd(over, traits).orElseThrow();
        TimeRole.WindowEnd role =
                (TimeRole.WindowEnd) traits.role(over.input(), end).orElseThrow();
        OverSteps steps = new OverSteps(breakingTies(over, input.having(needed)), input, needed);
        int endPosition = steps.operands.add(end);
        Flow rows = steps.operands.project(input);
        ClosedWindowOperator.Spec spec = new ClosedWindowOperator.Spec(
                steps.operator(rows),
                steps.partitioning.keys(),
                endPosition,
                role.windows().clock(),
                limit == null ? null : steps.leading(limit),
                limit != null && limit.keepsLatest(traits));
        return steps.byKey(rows, "window-over", ClosedWindowOperator.factory(spec, Operands.types(rows.columns())));
    }

    /** Groups leave an aggregation in an order that depends on threads, so row_number takes their values for ties. */
    private static Over breakingTies(Over over, List<Column> shown) {
        Plan source = over.input();
        while (source instanceof Project || source instanceof Filter || source instanceof Over) {
            source = source.inputs().getFirst();
        }
        if (!(source instanceof Aggregate)
                || !over.calls().stream().allMatch(call -> call.value().function() == Rank.ROW_NUMBER)) {
            return over;
        }
        List<SortKey> order = new ArrayList<>(over.orderBy());
        shown.stream()
                .filter(column ->
                        column.type().isOrderable() && !over.partitionBy().contains(column))
                .forEach(column -> order.add(new SortKey(column, SortOrder.ASCENDING)));
        return new Over(over.input(), over.partitionBy(), order, over.calls());
    }

    private LeadingRows leading(RankLimit limit) {
        return new LeadingRows(partitioning, limit.rank(), limit.last());
    }

    private OperatorFactory operator(Flow rows) {
        return OverOperator.factory(partitioning, calls, rows.columns(), keptPositions);
    }

    private Flow atEnd(Flow rows) {
        return byKey(rows, "over", operator(rows));
    }

    private Flow byKey(Flow rows, String name, OperatorFactory factory) {
        return rows.then(
                Exchange.byKey(partitioning.keys()), name, factory, Operands.concat(kept, Named.columns(over.calls())));
    }
}
