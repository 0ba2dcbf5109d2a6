package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.window.ExpandOperator;
import dev.mullion.engine.window.Grid;
import dev.mullion.engine.window.SessionRowsOperator;
import dev.mullion.engine.window.SpanOperator;
import dev.mullion.engine.window.WallClock;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.TimeShift;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The steps that give rows their time windows, in batch mode and on streams. */
final class WindowSteps {
    /** The most aligned windows that one row may fall in. */
    private static final long MAX_WINDOWS_PER_ROW = 1_000_000;

    private WindowSteps() {}

    /** Rows that all have a time, and windows that read it from a column, already on the clock that they are cut on. */
    record Timed(Flow flow, TimeWindows windows) {}

    /** Computes the time once, and drops the rows that have no time or whose session has no length. */
    static Timed timed(Flow input, TimeWindows written, BindContext context) {
        if (written.shape() instanceof TimeWindows.Aligned aligned
                && aligned.size() / aligned.period() > MAX_WINDOWS_PER_ROW) {
            throw Condition.LIMIT_EXCEEDED
                    .error(
                            "Each row would fall in %d windows, and the limit is %d.",
                            aligned.size() / aligned.period(), MAX_WINDOWS_PER_ROW)
                    .hint("Use a longer slide or step.");
        }
        TimeWindows windows = onWallClock(written);
        Operands operands = new Operands();
        operands.add(input.columns());
        operands.add(windows.time());
        windows = windows.map(operands::defer);
        Flow rows = operands.project(input);
        Expression hasWindow = windows.shape() instanceof TimeWindows.Session session
                ? FunctionTable.call(">", context, session.end(), windows.time())
                : FunctionTable.call("isnotnull", context, windows.time());
        return new Timed(rows.filter(List.of(hasWindow), Set.copyOf(rows.columns())), windows);
    }

    private static TimeWindows onWallClock(TimeWindows windows) {
        Zone zone = windows.clock().zone();
        if (zone == null) {
            return windows;
        }
        Expression instant = windows.time();
        UnaryOperator<Expression> local =
                time -> Call.of("window", ScalarType.TIMESTAMP_NTZ, new WallClock(zone), instant, time);
        TimeWindows.Shape shape = windows.shape() instanceof TimeWindows.Session session
                ? new TimeWindows.Session(local.apply(session.end()))
                : windows.shape();
        return new TimeWindows(local.apply(instant), shape, windows.clock(), windows.start(), windows.end());
    }

    /** The steps of the node. Of a stream they keep the late rows too, unless these are for a merged session. */
    static Flow assign(AssignWindows plan, Inputs inputs, Set<Column> needed) {
        if (plan.windows().shape() instanceof TimeWindows.MergedSession sessions) {
            return assignMerged(plan, sessions, inputs, needed);
        }
        Flow input = StreamWindowSteps.withClock(plan, plan.windows(), inputs.input(plan, needed), inputs);
        return assign(timed(input, plan.windows(), inputs.context()), needed);
    }

    /** Each row once for each of its windows: the needed columns, and the window's start and end. */
    static Flow assign(Timed timed, Set<Column> needed) {
        TimeWindows windows = timed.windows();
        List<Column> kept = timed.flow().having(needed);
        if (windows.shape() instanceof TimeWindows.Session session) {
            return withBounds(timed.flow(), kept, windows, windows.time(), session.end());
        }
        TimeWindows.Aligned shape = (TimeWindows.Aligned) windows.shape();
        if (isTumbling(shape)) {
            Expression start = slice(windows, shape);
            return withBounds(timed.flow(), kept, windows, start, shifted(start, shape.size()));
        }
        Flow ended = expand(spans(timed.flow(), windows.time(), shape, null, kept), shape, windows.end());
        return withBounds(ended, kept, windows, startOf(windows.end(), shape), windows.end());
    }

    /** Gathers the rows of each session as an aggregate would, and then gives them out again. */
    private static Flow assignMerged(
            AssignWindows plan, TimeWindows.MergedSession sessions, Inputs inputs, Set<Column> needed) {
        TimeWindows windows = plan.windows();
        List<Column> kept = plan.input().columns().stream()
                .filter(column ->
                        needed.contains(column) || windows.time().columns().contains(column))
                .distinct()
                .toList();
        Expression row = Structs.make(kept.stream().map(Column::name).toList(), List.copyOf(kept));
        AggregateCall rows = FunctionTable.find("collect_list")
                .orElseThrow()
                .bindAggregate(new Invocation("collect_list", List.of(row), inputs.context()));
        Aggregate gathered = new Aggregate(
                plan.input(),
                sessions.partitionBy().stream()
                        .map(key -> new Named<>(Column.fresh("key", key), key))
                        .toList(),
                new TimeWindows(windows.time(), sessions.own(), windows.clock(), windows.start(), windows.end()),
                List.of(new Named<>(Column.fresh("rows", rows.type(), false), rows)));
        return inputs.build(gathered, Set.copyOf(gathered.columns()))
                .select(gathered.columns())
                .then(
                        "session-rows",
                        SessionRowsOperator.factory(),
                        Operands.concat(kept, List.of(windows.start(), windows.end())));
    }

    /** The columns {@code kept} and each row's span, as {@link SpanOperator} finds it from {@code time}. */
    static Flow spans(
            Flow input, Expression time, TimeWindows.Aligned shape, @Nullable WindowClock clock, List<Column> kept) {
        return spans(input, Exchange.FORWARD, time, shape, clock, kept);
    }

    static Flow spans(
            Flow input,
            Exchange exchange,
            Expression time,
            TimeWindows.Aligned shape,
            @Nullable WindowClock clock,
            List<Column> kept) {
        List<Column> span =
                List.of(Column.fresh("first", time.type(), false), Column.fresh("last", time.type(), false));
        Operands operands = new Operands();
        operands.add(input.columns());
        OperatorFactory factory = SpanOperator.factory(shape, clock, operands.add(time), operands.add(kept));
        return operands.project(input).then(exchange, "span", factory, Operands.concat(kept, span));
    }

    /** Each row once for each window of its span, whose place the window's end takes. */
    static Flow expand(Flow spans, TimeWindows.Aligned shape, Column end) {
        List<Column> kept = spans.columns().subList(0, spans.columns().size() - 2);
        return spans.then("expand", ExpandOperator.factory(shape), Operands.concat(kept, List.of(end)));
    }

    static Flow withBounds(Flow input, List<Column> kept, TimeWindows windows, Expression start, Expression end) {
        List<Expression> values = new ArrayList<>(kept);
        values.add(start);
        values.add(end);
        return input.project(values, Operands.concat(kept, List.of(windows.start(), windows.end())));
    }

    static boolean isTumbling(TimeWindows.Aligned shape) {
        return shape.size() == shape.period();
    }

    /** The start of the slice that the time is in. For tumbling windows, a slice is a window. */
    static Expression slice(TimeWindows windows, TimeWindows.Aligned shape) {
        return Call.of("window", windows.start().type(), Grid.slices(shape), windows.time());
    }

    static Expression startOf(Expression end, TimeWindows.Aligned shape) {
        return switch (shape) {
            case TimeWindows.Sliding sliding -> shifted(end, -sliding.size());
            case TimeWindows.Cumulating growing ->
                Call.of("window", end.type(), Grid.starts(growing), shifted(end, -1));
        };
    }

    static Expression shifted(Expression time, long distance) {
        return Call.of("window", time.type(), new TimeShift(distance), time);
    }
}
