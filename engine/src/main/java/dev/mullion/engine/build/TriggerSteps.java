package dev.mullion.engine.build;

import dev.mullion.engine.aggregate.Grouping;
import dev.mullion.engine.aggregate.TriggerAggregateOperator;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.watermark.DeduplicateOperator;
import dev.mullion.engine.watermark.DropLateOperator;
import dev.mullion.engine.watermark.LatestTimeOperator;
import dev.mullion.engine.window.AllSessionsOperator;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.stream.EventTimes;
import dev.mullion.planner.stream.OutputModeRules;
import dev.mullion.planner.stream.TimeRole;
import dev.mullion.planner.stream.WindowTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** The steps of the nodes that Structured Streaming adds to a plan. */
final class TriggerSteps {
    private TriggerSteps() {}

    static Flow of(TriggerStep step, Inputs inputs, Set<Column> needed) {
        return switch (step) {
            case TriggerStep.EventTime plan -> eventTime(plan, inputs.input(plan, needed));
            case TriggerStep.DropLate plan -> dropLate(inputs.input(plan, needed), plan.time());
            case TriggerStep.Deduplicate plan -> deduplicate(plan, inputs, needed);
            case TriggerStep.EarlyResults plan -> earlyResults(plan, inputs);
        };
    }

    private static Flow eventTime(TriggerStep.EventTime plan, Flow input) {
        LongAccumulator latest = plan.latest();
        if (latest == null && WriteSteps.isEndless(plan)) {
            throw OutputModeRules.UNSUPPORTED
                    .error("The watermark of withWatermark moves between triggers, and this query has none.")
                    .hint("Run it with writeStream().start().");
        }
        int time = input.columns().indexOf(plan.time());
        return latest == null
                ? input
                : input.then("latest-time", LatestTimeOperator.factory(time, latest), input.columns());
    }

    private static Flow dropLate(Flow input, Expression time) {
        Operands operands = new Operands();
        int[] kept = operands.add(input.columns());
        OperatorFactory factory = DropLateOperator.factory(operands.add(time), kept);
        return operands.project(input).then("drop-late", factory, input.columns());
    }

    private static Flow deduplicate(TriggerStep.Deduplicate plan, Inputs inputs, Set<Column> needed) {
        Flow input = inputs.input(plan, needed);
        List<Column> kept = input.having(needed);
        if (input.updates()) {
            return UpdatingAggregateSteps.of(firstRows(plan, kept, inputs.context()), input, inputs);
        }
        Operands operands = new Operands();
        DeduplicateOperator.Spec spec = new DeduplicateOperator.Spec(
                Operands.types(plan.keys()),
                operands.add(plan.keys()),
                plan.expiry() == null ? DeduplicateOperator.NO_EXPIRY : operands.add(plan.expiry()),
                operands.add(kept));
        return operands.project(input).then(Exchange.byKey(spec.keys()), "deduplicate", spec, kept);
    }

    /** A key's first row can be withdrawn, and then the next one takes its place. */
    private static Aggregate firstRows(TriggerStep.Deduplicate plan, List<Column> kept, BindContext context) {
        FunctionDefinition first = FunctionTable.find("first").orElseThrow();
        return new Aggregate(
                plan.input(),
                plan.keys().stream().map(key -> Named.keep((Column) key)).toList(),
                null,
                kept.stream()
                        .filter(column -> !plan.keys().contains(column) && !column.equals(Flow.SIGN))
                        .map(column -> new Named<>(
                                column, first.bindAggregate(new Invocation("first", List.of(column), context))))
                        .toList());
    }

    private static Flow earlyResults(TriggerStep.EarlyResults early, Inputs inputs) {
        Aggregate plan = early.input();
        Flow input = inputs.input(plan, Set.of());
        if (input.updates()) {
            throw OutputModeRules.UNSUPPORTED.error("writeStream cannot aggregate rows that are withdrawn again.");
        }
        List<Expression> keys = new ArrayList<>(Named.values(plan.keys()));
        TimeWindows written = plan.windows();
        if (written == null) {
            Expression closing = early.isComplete()
                    ? null
                    : EventTimes.closingAmong(plan.input(), keys, inputs.traits())
                            .orElse(null);
            return groups(
                    early, closing == null ? input : dropLate(input, closing), keys, closing, plan.columns(), inputs);
        }
        WindowSteps.Timed timed = WindowSteps.timed(input, written, inputs.context());
        TimeWindows windows = timed.windows();
        if (!(windows.shape() instanceof TimeWindows.Aligned shape)) {
            return sessions(early, timed, inputs);
        }
        // Windows are ordinary keys here.
        boolean closes = !early.isComplete()
                && inputs.traits().role(plan.input(), written.time()).orElse(null) == TimeRole.Time.EVENT;
        List<Column> kept = timed.flow().having(Operands.reading(List.of(), plan.expressions()));
        Flow spans = WindowSteps.spans(timed.flow(), windows.time(), shape, closes ? windows.clock() : null, kept);
        keys.add(windows.end());
        AggregateSteps steps = new AggregateSteps(plan);
        Flow groups = groups(
                early,
                WindowSteps.expand(spans, shape, windows.end()),
                keys,
                closes ? WindowTime.of(written) : null,
                steps.columnsAround(windows.end()),
                inputs);
        return steps.withStart(groups, windows, shape);
    }

    private static Flow groups(
            TriggerStep.EarlyResults early,
            Flow input,
            List<Expression> keys,
            @Nullable Expression closing,
            List<Column> output,
            Inputs inputs) {
        Operands operands = new Operands();
        Grouping grouping = new AggregateSteps(early.input()).grouping(keys, operands);
        OperatorFactory factory = new TriggerAggregateOperator.Spec(
                grouping,
                closing == null ? TriggerAggregateOperator.NEVER_CLOSES : operands.add(closing),
                early.isComplete());
        return atTriggerEnds(early, operands.project(input), grouping, factory, output, inputs);
    }

    private static Flow sessions(TriggerStep.EarlyResults early, WindowSteps.Timed timed, Inputs inputs) {
        TimeWindows windows = timed.windows();
        Operands operands = new Operands();
        Grouping grouping = new AggregateSteps(early.input())
                .grouping(Named.values(early.input().keys()), operands);
        Expression end = ((TimeWindows.Session) windows.shape()).end();
        OperatorFactory factory = new AllSessionsOperator.Spec(
                grouping, windows.clock(), operands.add(windows.time()), operands.add(end));
        return atTriggerEnds(early, operands.project(timed.flow()), grouping, factory, early.columns(), inputs);
    }

    private static Flow atTriggerEnds(
            TriggerStep.EarlyResults early,
            Flow rows,
            Grouping grouping,
            OperatorFactory factory,
            List<Column> output,
            Inputs inputs) {
        Exchange exchange = grouping.keys().length == 0 ? Exchange.GATHER : Exchange.byKey(grouping.keys());
        List<Node.Input> both = List.of(
                new Node.Input(rows.node(), exchange),
                new Node.Input(inputs.build(early.triggerEnds(), Set.of()).node(), Exchange.BROADCAST));
        return new Flow(new Node.Apply(rows.ids().next("trigger-aggregate"), factory, both), output, rows.ids());
    }
}
