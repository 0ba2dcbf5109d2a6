package dev.mullion.planner.explain;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.aggregate.ModifiedCall;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.evaluate.HigherOrder;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.expression.Structs;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.planner.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The expressions of one node in a form close to SQL. */
final class ExpressionText {
    private static final Set<String> INFIX =
            Set.of("+", "-", "*", "/", "%", "div", "&", "|", "^", "<<", ">>", ">>>", "=", "<=>", "<", "<=", ">", ">=");
    private static final Set<String> NULL_TESTS = Set.of("isnull", "isnotnull");

    private final ColumnLabels labels;

    /** A column goes by the name that it has in the node's input. */
    private final Map<Column, Column> asNamedInInput = new HashMap<>();

    /** How many parameters of lambdas have been given a name. */
    private int parameters;

    ExpressionText(List<Plan> inputs, ColumnLabels labels) {
        this.labels = labels;
        for (Plan input : inputs) {
            input.columns().forEach(column -> asNamedInInput.putIfAbsent(column, column));
        }
    }

    String of(Expression expression) {
        return switch (expression) {
            case Column column -> labels.of(asNamedInInput.getOrDefault(column, column));
            case Literal literal -> LiteralText.of(literal);
            case Call call -> ofCall(call);
            case Case cases -> ofCase(cases.children());
            case Coalesce(List<Expression> values) -> call("coalesce", values);
            case Logical(boolean isAnd, List<Expression> conditions) ->
                conditions.stream()
                        .map(condition -> condition instanceof Logical ? operand(condition) : of(condition))
                        .collect(joining(isAnd ? " AND " : " OR "));
        };
    }

    String of(AggregateCall call) {
        ModifiedCall parts = ModifiedCall.of(call);
        Expression filter = parts.filter();
        return call.name() + (parts.distinct() ? "(DISTINCT " : "(")
                + list(parts.plain().arguments()) + ")" + (filter == null ? "" : " FILTER (WHERE " + of(filter) + ")");
    }

    String of(WindowCall call) {
        Frame frame = call.frame();
        String text = call(call.name(), call.arguments());
        return frame.equals(Frame.WHOLE_PARTITION)
                ? text
                : text + " FROM " + bound(frame.start(), "PRECEDING") + " TO " + bound(frame.end(), "FOLLOWING");
    }

    String list(List<? extends Expression> expressions) {
        return expressions.stream().map(this::of).collect(joining(", "));
    }

    String call(String name, List<Expression> arguments) {
        return name + "(" + list(arguments) + ")";
    }

    private String ofCall(Call call) {
        List<Expression> arguments = call.arguments();
        if (isInfix(call)) {
            return operand(arguments.getFirst()) + " " + call.name() + " " + operand(arguments.getLast());
        }
        if (arguments.size() == 1 && isTimestampShift(call)) {
            // The kernel holds the interval, and shows it when it is added to the epoch.
            Literal moved =
                    Evaluator.fold(call.withChildren(List.of(new Literal(0L, call.type()))), new UnparsedValues());
            return operand(arguments.getFirst()) + " + " + of(new Literal(moved.value(), DayTimeType.DAY_TO_SECOND));
        }
        if (call.kernel() instanceof Structs.GetField) {
            return operand(arguments.getFirst()) + call.name();
        }
        if (call.kernel() instanceof HigherOrder kernel) {
            String lambdas =
                    HigherOrder.lambdas(call).stream().map(this::ofLambda).collect(joining(", "));
            return call.name() + "(" + list(arguments.subList(0, kernel.operands())) + ", " + lambdas + ")";
        }
        return switch (call.name()) {
            case "cast" ->
                "CAST(" + of(arguments.getFirst()) + " AS " + call.type().sql() + ")";
            case "not" -> "NOT " + operand(arguments.getFirst());
            case "isnull" -> operand(arguments.getFirst()) + " IS NULL";
            case "isnotnull" -> operand(arguments.getFirst()) + " IS NOT NULL";
            default -> call(call.name(), arguments);
        };
    }

    private String ofLambda(Formula lambda) {
        lambda.parameters().forEach(parameter -> asNamedInInput.put(parameter, parameter.withName("x" + ++parameters)));
        return "(" + list(lambda.parameters()) + ") -> " + of(lambda.body());
    }

    private String ofCase(List<Expression> parts) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            text.append(" WHEN ").append(of(parts.get(i))).append(" THEN ").append(of(parts.get(i + 1)));
        }
        return text + " ELSE " + of(parts.getLast()) + " END";
    }

    private String operand(Expression expression) {
        boolean loose = expression instanceof Logical
                || (expression instanceof Call call
                        && (isInfix(call) || call.name().equals("not") || NULL_TESTS.contains(call.name())));
        return loose ? "(" + of(expression) + ")" : of(expression);
    }

    private static boolean isTimestampShift(Call call) {
        return (call.name().equals("+") || call.name().equals("-"))
                && (call.type() == ScalarType.TIMESTAMP || call.type() == ScalarType.TIMESTAMP_NTZ);
    }

    private static boolean isInfix(Call call) {
        return call.arguments().size() == 2 && INFIX.contains(call.name());
    }

    private String bound(Frame.Bound bound, String side) {
        return switch (bound) {
            case Frame.Edge.UNBOUNDED -> "UNBOUNDED " + side;
            case Frame.Edge.PEERS -> "PEERS";
            case Frame.Offset(long rows) when rows == 0 -> "CURRENT ROW";
            case Frame.Offset(long rows) -> rows < 0 ? -rows + " PRECEDING" : rows + " FOLLOWING";
            case Frame.Value(Expression limit) -> operand(limit);
        };
    }
}
