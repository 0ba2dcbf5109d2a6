package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.window.StreamSessionOperator;
import dev.mullion.engine.window.StreamSlideOperator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.WindowClock;
import dev.mullion.planner.stream.TimeRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Aggregates in time windows over a stream, which give each window's results once, when it closes. */
final class StreamWindowSteps {
    /** A row's window, when all that is known of it is its end, is one of these around the instant before that end. */
    private static final TimeWindows.Aligned INSTANTS = new TimeWindows.Sliding(1, 1, 0);

    private final Aggregate plan;
    private final Inputs inputs;
    private final AggregateSteps steps;
    private final Operands operands = new Operands();
    private final Grouping grouping;

    private StreamWindowSteps(Aggregate plan, Inputs inputs) {
        this.plan = plan;
        this.inputs = inputs;
        steps = new AggregateSteps(plan);
        grouping = steps.grouping(Named.values(plan.keys()), operands);
    }

    /** Empty if the node has no windows, and does not group by the bounds of any either. */
    static Optional<Flow> aggregate(Aggregate plan, Inputs inputs) {
        TimeWindows windows = plan.windows();
        if (windows != null) {
            return Optional.of(new StreamWindowSteps(plan, inputs).inWindows(windows));
        }
        return inputs.traits()
                .windowEndAmong(plan.input(), Named.values(plan.keys()))
                .flatMap(end -> new StreamWindowSteps(plan, inputs).byBounds(end));
    }

    /** The input of a node with windows, under the clock's watermark if they are in processing time. */
    static Flow withClock(Plan plan, TimeWindows windows, Flow input, Inputs inputs) {
        Optional<TimeRole> role = inputs.traits().role(plan.inputs().getFirst(), windows.time());
        return role.orElse(null) == TimeRole.Time.PROCESSING && !input.updates()
                ? TimeSteps.followClock(input, (Column) windows.time())
                : input;
    }

    private Flow inWindows(TimeWindows written) {
        if (!(inputs.traits().role(plan.input(), written.time()).orElse(null) instanceof TimeRole.Time)) {
            return updating(written, "their time is not the one that the stream's watermark follows");
        }
        Flow input = inputs.input(plan, Set.of());
        if (input.updates()) {
            return updating(written, "their input withdraws rows");
        }
        WindowSteps.Timed timed = WindowSteps.timed(withClock(plan, written, input, inputs), written, inputs.context());
        TimeWindows windows = timed.windows();
        if (windows.shape() instanceof TimeWindows.Aligned shape) {
            Flow ended = slide(timed.flow(), windows.time(), shape, windows.clock(), windows.end());
            return steps.withStart(ended, windows, shape);
        }
        Expression end = ((TimeWindows.Session) windows.shape()).end();
        OperatorFactory sessions = StreamSessionOperator.factory(
                grouping, windows.clock(), operands.add(windows.time()), operands.add(end));
        return withOriginals(timed.flow()).then(Exchange.byKey(grouping.keys()), "session", sessions, plan.columns());
    }

    /** For rows that bring their window along. Empty if they can be withdrawn. */
    private Optional<Flow> byBounds(Expression end) {
        TimeRole.WindowEnd role =
                (TimeRole.WindowEnd) inputs.traits().role(plan.input(), end).orElseThrow();
        Flow input = inputs.input(plan, Set.of());
        return input.updates()
                ? Optional.empty()
                : Optional.of(slide(
                        input,
                        WindowSteps.shifted(end, -1),
                        INSTANTS,
                        role.windows().clock(),
                        Column.fresh("end", end)));
    }

    /** Gives the keys, the window's end and the results. */
    private Flow slide(Flow input, Expression time, TimeWindows.Aligned shape, WindowClock clock, Column end) {
        int read = operands.size();
        Expression timeColumn = operands.precompute(time);
        Flow rows = withOriginals(input);
        List<Column> kept = rows.columns().subList(0, read);
        // Only one instance for all lanes sees every late row while it still has its original.
        Exchange exchange = rows.having(Set.copyOf(inputs.originals())).isEmpty() ? Exchange.FORWARD : Exchange.GATHER;
        Flow spans = WindowSteps.spans(rows, exchange, timeColumn, shape, clock, kept);
        if (grouping.aggregates().isOrderSensitive() && shape.size() > shape.period()) {
            // Panes would bring the rows in the order of time, and these aggregates want them as they arrive.
            spans = WindowSteps.expand(spans, shape, end).select(Operands.concat(kept, List.of(end, end)));
        }
        return spans.then(
                Exchange.byKey(grouping.keys()),
                "slide",
                StreamSlideOperator.factory(grouping, shape, clock),
                steps.columnsAround(end));
    }

    private Flow withOriginals(Flow input) {
        operands.add(input.having(Set.copyOf(inputs.originals())));
        return operands.project(input);
    }

    /** Windows that never close are ordinary keys, whose results change with each row. */
    private Flow updating(TimeWindows windows, String cause) {
        if (!(windows.shape() instanceof TimeWindows.Aligned)) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("These session windows could never close, because %s.", cause)
                    .hint(
                            "Declare a WATERMARK for the time column, and form the sessions on that column as it is read.");
        }
        List<Named<Expression>> keys = new ArrayList<>(plan.keys());
        keys.add(Named.keep(windows.start()));
        keys.add(Named.keep(windows.end()));
        return UpdatingAggregateSteps.of(
                new Aggregate(new AssignWindows(plan.input(), windows), keys, null, plan.aggregates()), inputs);
    }
}
