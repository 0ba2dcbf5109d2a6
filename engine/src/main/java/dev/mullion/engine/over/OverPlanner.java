package dev.mullion.engine.over;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.aggregate.Aggregates;
import dev.mullion.engine.window.Partitioning;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.aggregate.ModifiedCall;
import dev.mullion.function.aggregate.Modifiers;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.kernel.Aggregator;
import dev.mullion.function.window.FrameAggregate;
import dev.mullion.function.window.Rank;
import dev.mullion.function.window.Shift;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns OVER calls into the stages of an {@link OverPlan}, and refuses those that need later rows. */
public final class OverPlanner {
    private final List<Column> input;
    private final Partitioning partitioning;
    private final BindContext context;
    private final List<Column> order;
    private final Column time;
    private final List<OverPlan.Stage> stages = new ArrayList<>();
    private final Map<Frame, Map<AggregateCall, Column>> aggregatesByFrame = new LinkedHashMap<>();
    private final Map<Rank, Column> numbers = new HashMap<>();

    private OverPlanner(List<Column> input, Partitioning partitioning, BindContext context) {
        this.input = input;
        this.partitioning = partitioning;
        this.context = context;
        order = Arrays.stream(partitioning.ordering().keys())
                .mapToObj(input::get)
                .toList();
        time = order.getFirst();
    }

    /** Plans calls that read the columns {@code input}, and whose frames read no column but the time. */
    public static OverPlan plan(
            List<Column> input, Partitioning partitioning, List<WindowCall> calls, BindContext context) {
        return new OverPlanner(input, partitioning, context).plan(calls);
    }

    private OverPlan plan(List<WindowCall> calls) {
        List<Expression> results = calls.stream().map(this::result).toList();
        aggregatesByFrame.forEach(this::addAggregates);
        boolean allBounded = !calls.isEmpty()
                && calls.stream()
                        .allMatch(call -> call.function() instanceof FrameAggregate
                                && call.frame().start() != Frame.Edge.UNBOUNDED);
        return new OverPlan(input, partitioning, stages, allBounded, allBounded ? horizon(calls) : null, results);
    }

    private Expression result(WindowCall call) {
        if (call.function() instanceof Rank rank && rank.isWholeNumber()) {
            return number(rank);
        }
        if (looksAhead(call.frame().start())
                || looksAhead(call.frame().end())
                || call.frame().end() == Frame.Edge.UNBOUNDED) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("%s looks at FOLLOWING rows here, which a stream has not yet brought.", call.name())
                    .hint("Use lag or a frame that ends at CURRENT ROW, or partition by window_start and window_end.");
        }
        return switch (call.function()) {
            case FrameAggregate(Aggregator aggregator) ->
                aggregate(
                        new AggregateCall(call.name(), aggregator, call.arguments(), call.type(), call.nullable()),
                        call.frame());
            case Shift shift -> lag(call, shift);
            default ->
                throw Condition.UNSUPPORTED_FEATURE
                        .error("%s is not supported over a partition of a stream that never ends.", call.name())
                        .hint("Partition by window_start and window_end.");
        };
    }

    private boolean looksAhead(Frame.Bound bound) {
        return switch (bound) {
            case Frame.Edge edge -> false;
            case Frame.Offset offset -> offset.rows() > 0;
            case Frame.Value value -> OverPlan.Horizon.at(time, value.limit(), 0) > 0;
        };
    }

    private Expression lag(WindowCall call, Shift shift) {
        Expression value = call.arguments().getFirst();
        if (shift.offset() == 0) {
            return value;
        }
        if (shift.ignoreNulls() && shift.offset() < -1) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "On a stream, %s with IGNORE NULLS goes back only one row.", call.name());
        }
        Frame frame = shift.ignoreNulls()
                ? new Frame(Frame.Edge.UNBOUNDED, call.frame().end())
                : call.frame();
        Column earlier = share(bind("last", value, shift.ignoreNulls()), frame);
        if (call.arguments().size() == 1) {
            return earlier;
        }
        Expression exists = shift.ignoreNulls()
                ? FunctionTable.call("isnotnull", context, earlier)
                : FunctionTable.call(">", context, number(Rank.ROW_NUMBER), Literal.of(-shift.offset()));
        return new Case(List.of(exists, earlier, call.arguments().getLast()));
    }

    private AggregateCall bind(String name, Expression argument, boolean ignoreNulls) {
        return FunctionTable.find(name)
                .orElseThrow()
                .bindAggregate(new Invocation(name, List.of(argument), ignoreNulls, context));
    }

    /** DISTINCT as part of the aggregate reads the whole frame for each row, so it is taken out where it can be. */
    private Column aggregate(AggregateCall call, Frame frame) {
        ModifiedCall parts = ModifiedCall.of(call);
        List<DataType> types = call.arguments().stream().map(Expression::type).toList();
        if (parts.distinct() && frame.start() == Frame.Edge.UNBOUNDED) {
            Column isFirst = Column.fresh("first", ScalarType.BOOLEAN, false);
            stages.add(new OverPlan.Stage(call.arguments(), List.of(isFirst), () -> new FirstOccurrences(types)));
            return share(Modifiers.filtered(parts.plain(), isFirst), frame);
        }
        if (parts.distinct() && call.name().equals("count")) {
            Column count = Column.fresh("count", ScalarType.BIGINT, false);
            List<Expression> operands = limits(frame);
            operands.addAll(call.arguments());
            stages.add(new OverPlan.Stage(operands, List.of(count), () -> new DistinctCount(types)));
            return count;
        }
        return share(call, frame);
    }

    /** The aggregates of one frame are one stage. */
    private Column share(AggregateCall call, Frame frame) {
        return aggregatesByFrame
                .computeIfAbsent(frame, same -> new LinkedHashMap<>())
                .computeIfAbsent(call, same -> Column.fresh(call.name(), call.type(), call.nullable()));
    }

    private void addAggregates(Frame frame, Map<AggregateCall, Column> calls) {
        List<Expression> operands = limits(frame);
        List<int[]> arguments = new ArrayList<>();
        for (AggregateCall call : calls.keySet()) {
            arguments.add(Rows.range(operands.size(), call.arguments().size()));
            operands.addAll(call.arguments());
        }
        Aggregates aggregates = new Aggregates(
                calls.keySet().stream().map(AggregateCall::aggregator).toList(), arguments);
        boolean onlyGrows = frame.start() == Frame.Edge.UNBOUNDED;
        stages.add(new OverPlan.Stage(
                operands, List.copyOf(calls.values()), () -> new FrameAggregates(aggregates, onlyGrows)));
    }

    /** The operands of {@link FrameCursors}, in a list that takes more. */
    private List<Expression> limits(Frame frame) {
        Column position = frame.end() instanceof Frame.Offset
                ? number(Rank.ROW_NUMBER)
                : order.size() > 1 ? number(Rank.DENSE_RANK) : time;
        return new ArrayList<>(List.of(position, limit(frame.start(), position), limit(frame.end(), position)));
    }

    private Expression limit(Frame.Bound bound, Column position) {
        return switch (bound) {
            case Frame.Edge edge -> edge == Frame.Edge.PEERS ? position : Literal.of(Long.MIN_VALUE);
            case Frame.Offset(long rows) ->
                rows == 0 ? position : FunctionTable.call("+", context, position, Literal.of(rows));
            case Frame.Value value -> value.limit();
        };
    }

    private Column number(Rank rank) {
        if (numbers.isEmpty()) {
            List<Column> output = new ArrayList<>();
            for (Rank each : List.of(Rank.ROW_NUMBER, Rank.RANK, Rank.DENSE_RANK)) {
                output.add(Column.fresh(each.name(), ScalarType.BIGINT, false));
                numbers.put(each, output.getLast());
            }
            List<DataType> tieTypes = order.stream().skip(1).map(Column::type).toList();
            stages.add(new OverPlan.Stage(List.copyOf(order), output, () -> new Numbering(tieTypes)));
        }
        return Objects.requireNonNull(numbers.get(rank));
    }

    private OverPlan.@Nullable Horizon horizon(List<WindowCall> calls) {
        if (calls.stream().anyMatch(call -> call.frame().start() instanceof Frame.Offset)) {
            return null;
        }
        return new OverPlan.Horizon(
                time,
                calls.stream().map(call -> limit(call.frame().start(), time)).toList());
    }
}
