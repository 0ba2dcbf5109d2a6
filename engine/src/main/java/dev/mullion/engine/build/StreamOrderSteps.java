package dev.mullion.engine.build;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.LimitOperator;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.over.OverPlan;
import dev.mullion.engine.over.OverPlanner;
import dev.mullion.engine.over.StreamOverOperator;
import dev.mullion.engine.rank.TopN;
import dev.mullion.engine.rank.TopNOperator;
import dev.mullion.engine.window.Partitioning;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.window.Rank;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.stream.OverTime;
import dev.mullion.planner.stream.RankLimit;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.stream.TimeRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What puts a stream's rows in order: OVER, Top-N, deduplication, ORDER BY and LIMIT. */
final class StreamOrderSteps {
    private final Inputs inputs;
    private final StreamTraits traits;
    private final BindContext context;

    private StreamOrderSteps(Inputs inputs) {
        this.inputs = inputs;
        traits = inputs.traits();
        context = inputs.context();
    }

    /** Empty if the plan is none of these, or its steps are those of batch mode. */
    static Optional<Flow> of(Plan plan, Inputs inputs, Set<Column> needed) {
        StreamOrderSteps steps = new StreamOrderSteps(inputs);
        return switch (plan) {
            case Over over -> Optional.of(steps.over(over, needed));
            case Filter filter -> RankLimit.of(filter).map(limit -> steps.ranked(filter, limit, needed));
            case Sort sort -> Optional.of(steps.sort(sort, needed));
            case Limit limit when limit.count() > 0 -> Optional.of(steps.limit(limit, needed));
            default -> Optional.empty();
        };
    }

    private Flow over(Over over, Set<Column> needed) {
        if (OverTime.windowEnd(over, traits).isPresent()) {
            return OverSteps.inWindows(over, appending(over, needed), null, traits, needed);
        }
        if (OverTime.risingTime(over.input(), over.orderBy(), traits).isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "On a stream, the OVER of %s must be ordered by event time or processing time, ascending."
                                    + " In any other order a row could still come before those already given.",
                            over.calls().getFirst().value().name())
                    .hint("Order by the column of the WATERMARK or by PROCTIME(), partition by window_start and"
                            + " window_end, or keep a Top-N with a filter such as rn <= 10.");
        }
        return inOrderOfTime(over, appending(over, needed), false, needed);
    }

    private Flow sort(Sort sort, Set<Column> needed) {
        if (OverTime.risingTime(sort.input(), sort.keys(), traits).isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("On a stream, ORDER BY must start with event time or processing time, ascending."
                            + " In any other order no row could be given before the stream ends.")
                    .hint("Add a LIMIT to keep the leading rows up to date.");
        }
        Over over = new Over(sort.input(), List.of(), sort.keys(), List.of());
        return inOrderOfTime(over, appending(over, needed), false, needed);
    }

    private Flow ranked(Filter filter, RankLimit limit, Set<Column> needed) {
        Over over = limit.over();
        Set<Column> read = Operands.reading(needed, limit.others());
        if (OverTime.windowEnd(over, traits).isPresent()) {
            return OverSteps.inWindows(over, appending(over, read), limit, traits, read)
                    .filter(Logical.conjuncts(filter.condition()), needed);
        }
        Flow leading = limit.updates(traits)
                ? topN(limit, inputs.input(over, read), read)
                : inOrderOfTime(over, appending(over, read), true, read);
        return leading.filter(limit.others(), needed);
    }

    private Flow limit(Limit limit, Set<Column> needed) {
        List<SortKey> order = List.of();
        Flow input;
        if (limit.input() instanceof Sort sort && limit.count() != Limit.ALL) {
            order = sort.keys();
            input = inputs.input(sort, needed);
        } else {
            input = inputs.input(limit, needed);
        }
        if (order.isEmpty() && !input.updates()) {
            return input.then(
                    Exchange.GATHER, "limit", LimitOperator.factory(limit.offset(), limit.end()), input.columns());
        }
        Operands operands = new Operands();
        long first = Math.min(limit.offset(), Integer.MAX_VALUE) + 1;
        TopN spec = new TopN(
                operands.addPartitioning(List.of(), order),
                Rank.ROW_NUMBER,
                first,
                limit.end(),
                false,
                input.updates(),
                false);
        return topN(spec, operands, input, Column.fresh("number", ScalarType.INT, false), needed);
    }

    private Flow topN(RankLimit limit, Flow input, Set<Column> needed) {
        Operands operands = new Operands();
        TopN spec = new TopN(
                operands.addPartitioning(
                        limit.over().partitionBy(), limit.over().orderBy()),
                limit.rank(),
                limit.first(),
                limit.last(),
                needed.contains(limit.number()),
                input.updates(),
                limit.keepsLatest(traits));
        return topN(spec, operands, input, limit.number(), needed);
    }

    private Flow topN(TopN spec, Operands operands, Flow input, Column number, Set<Column> needed) {
        List<Column> kept = input.having(needed).stream()
                .filter(column -> !column.equals(Flow.SIGN))
                .toList();
        int[] positions = operands.add(kept);
        OperatorFactory factory =
                TopNOperator.factory(spec, operands.types(), positions, ttlMillis(spec.partitioning()));
        return operands.project(input)
                .then(
                        Exchange.byKey(spec.partitioning().keys()),
                        "top-n",
                        factory,
                        Operands.concat(kept, List.of(number, Flow.SIGN)));
    }

    /** @param onlyFirst whether to keep just the rows for which the only call, a row number, is 1 */
    private Flow inOrderOfTime(Over over, Flow input, boolean onlyFirst, Set<Column> needed) {
        Expression time = over.orderBy().getFirst().value();
        boolean byClock = traits.role(over.input(), time).orElseThrow() == TimeRole.Time.PROCESSING;
        Flow timed = byClock ? TimeSteps.followClock(input, (Column) time) : input;
        List<Column> kept = timed.having(needed);
        Operands operands = new Operands();
        Partitioning partitioning = operands.addPartitioning(over.partitionBy(), over.orderBy());
        operands.add(kept);
        List<WindowCall> calls = operands.addCalls(Named.values(over.calls()));
        Flow rows = operands.project(timed);
        OverPlan plan = OverPlanner.plan(rows.columns(), partitioning, calls, context);

        Set<Column> read = Operands.reading(kept, plan.results());
        List<Column> layout = plan.layout();
        List<Column> output = layout.stream().filter(read::contains).toList();
        int[] positions = output.stream().mapToInt(layout::indexOf).toArray();
        // Several instances would give rows of equal time, and the watermark's steps, in an order that depends on
        // threads.
        int[] keys = inputs.arrivalMatters() ? new int[0] : partitioning.keys();
        Flow results = rows.then(
                Exchange.byKey(keys),
                "over",
                StreamOverOperator.factory(plan, positions, ttlMillis(partitioning)),
                output);
        if (onlyFirst) {
            results = results.filter(
                    List.of(FunctionTable.call("=", context, plan.results().getFirst(), Literal.of(1L))), read);
        }

        List<Expression> values = new ArrayList<>(kept);
        for (int i = 0; i < calls.size(); i++) {
            Expression result = plan.results().get(i);
            boolean isNumber = calls.get(i).function() instanceof Rank;
            values.add(isNumber ? Casts.explicit(result, calls.get(i).type(), context) : result);
        }
        return results.project(values, Operands.concat(kept, Named.columns(over.calls())));
    }

    /** Forgetting the one partition of a whole stream would only spoil its result. */
    private long ttlMillis(Partitioning partitioning) {
        return partitioning.keys().length == 0
                ? 0
                : context.settings().stateTtl().toMillis();
    }

    private Flow appending(Over over, Set<Column> needed) {
        Flow input = inputs.input(over, needed);
        if (input.updates()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "%s cannot take rows that are updated, since it never takes a result back.",
                            over.calls().isEmpty() ? "ORDER BY" : "OVER")
                    .hint("A Top-N can: number the rows with row_number, and filter as in rn <= 10.");
        }
        return input;
    }
}
