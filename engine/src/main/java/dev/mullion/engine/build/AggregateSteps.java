package dev.mullion.engine.build;

import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.window.Partitioning;
import dev.mullion.engine.window.SessionOperator;
import dev.mullion.engine.window.SlideOperator;
import dev.mullion.engine.window.SortedValues;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.TimeWindows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The steps of a GROUP BY, with or without time windows. */
final class AggregateSteps {
    private final Aggregate plan;
    private final List<Expression> keys;
    private final List<Column> keyColumns;
    private final List<Column> resultColumns;

    AggregateSteps(Aggregate plan) {
        this.plan = plan;
        keys = Named.values(plan.keys());
        keyColumns = Named.columns(plan.keys());
        resultColumns = Named.columns(plan.aggregates());
    }

    Flow plain(Flow input) {
        return group(input, keys, keyColumns);
    }

    Flow windowed(WindowSteps.Timed timed, Set<Column> needed) {
        TimeWindows windows = timed.windows();
        if (windows.shape() instanceof TimeWindows.Session session) {
            return sessions(timed.flow(), windows, session);
        }
        TimeWindows.Aligned shape = (TimeWindows.Aligned) windows.shape();
        if (WindowSteps.isTumbling(shape)) {
            Flow grouped = group(
                    timed.flow(),
                    keysAnd(WindowSteps.slice(windows, shape)),
                    Operands.concat(keyColumns, List.of(windows.start())));
            return needed.contains(windows.end())
                    ? WindowSteps.withBounds(
                            grouped,
                            Operands.concat(keyColumns, resultColumns),
                            windows,
                            windows.start(),
                            WindowSteps.shifted(windows.start(), shape.size()))
                    : grouped;
        }
        Operands operands = new Operands();
        Grouping slices = grouping(keysAnd(WindowSteps.slice(windows, shape)), operands);
        if (slices.aggregates().isOrderSensitive()) {
            // Slices would bring the rows in the order of time, and these aggregates want them as they arrive.
            Flow assigned = WindowSteps.assign(timed, Operands.reading(List.of(), plan.expressions()));
            List<Column> keysAndEnd = Operands.concat(keyColumns, List.of(windows.end()));
            return withStart(group(assigned, keysAnd(windows.end()), keysAndEnd), windows, shape);
        }
        return withStart(slide(operands.project(timed.flow()), slices, windows, shape), windows, shape);
    }

    /** Adds what the keys {@code by} and the aggregates read to the operands. */
    Grouping grouping(List<Expression> by, Operands operands) {
        return new Grouping(Operands.types(by), operands.add(by), aggregates(operands::add));
    }

    /** The keys, one more column and the results. */
    List<Column> columnsAround(Column middle) {
        return Operands.concat(Operands.concat(keyColumns, List.of(middle)), resultColumns);
    }

    /** Adds the start to groups that have the end of their window. */
    Flow withStart(Flow groups, TimeWindows windows, TimeWindows.Aligned shape) {
        return WindowSteps.withBounds(
                groups,
                Operands.concat(keyColumns, resultColumns),
                windows,
                WindowSteps.startOf(windows.end(), shape),
                windows.end());
    }

    private List<Expression> keysAnd(Expression last) {
        return Stream.concat(keys.stream(), Stream.of(last)).toList();
    }

    private Flow group(Flow input, List<Expression> by, List<Column> byColumns) {
        Operands operands = new Operands();
        Grouping grouping = grouping(by, operands);
        return operands.project(input)
                .then("partial-aggregate", grouping.partial(), List.of())
                .then(
                        Exchange.byKey(grouping.stateKeys()),
                        "aggregate",
                        grouping.merge(),
                        Operands.concat(byColumns, resultColumns));
    }

    private Flow slide(Flow rows, Grouping slices, TimeWindows windows, TimeWindows.Aligned shape) {
        return rows.then("slice", slices.partial(), List.of())
                .then(
                        Exchange.byKey(Rows.range(0, keys.size())),
                        "slide",
                        SlideOperator.factory(Operands.types(keys), shape, slices.aggregates()),
                        columnsAround(windows.end()));
    }

    private Flow sessions(Flow input, TimeWindows windows, TimeWindows.Session session) {
        Operands operands = new Operands();
        Partitioning partitioning = new Partitioning(
                Operands.types(keys), operands.add(keys), Ordering.ascending(operands.add(windows.time())));
        // An end that follows from the time alone is computed after the exchange.
        boolean gapIsFixed = windows.time().columns().containsAll(session.end().columns());
        List<Expression> values = new ArrayList<>();
        values.add(gapIsFixed ? operands.defer(session.end()) : operands.precompute(session.end()));
        Aggregates aggregates = aggregates(arguments -> {
            arguments.forEach(argument -> values.add(operands.precompute(argument)));
            return Rows.range(values.size() - arguments.size(), arguments.size());
        });
        Flow rows = operands.project(input);
        return rows.then(
                Exchange.byKey(partitioning.keys()),
                "session",
                SessionOperator.factory(partitioning, SortedValues.of(values, rows.columns()), aggregates),
                plan.columns());
    }

    private Aggregates aggregates(Function<List<Expression>, int[]> place) {
        List<AggregateCall> calls = Named.values(plan.aggregates());
        return new Aggregates(
                calls.stream().map(AggregateCall::aggregator).toList(),
                calls.stream().map(call -> place.apply(call.arguments())).toList());
    }
}
