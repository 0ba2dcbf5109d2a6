package dev.mullion.function.evaluate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The kernel of a call that has lambdas. The call's arguments are its operands and then the columns that the lambdas
 * capture, so a plan sees an ordinary call, and calls that differ only in the names of their parameters are equal.
 *
 * @param functions each over its own parameters and then all the captured values
 * @param rowId which captured value is the row id that {@link ElementIds} marks, or -1
 */
public record HigherOrder(Traversal traversal, int operands, List<Formula> functions, int rowId) implements Kernel {
    /** Binds a call, from formulas whose bodies may read any columns besides their parameters. */
    public static Call call(
            String name,
            DataType type,
            boolean nullable,
            Traversal traversal,
            List<Expression> operands,
            List<Formula> lambdas) {
        Set<Expression> captured = new LinkedHashSet<>();
        for (Formula lambda : lambdas) {
            addInputs(lambda.body(), captured);
            lambda.parameters().forEach(captured::remove);
        }
        List<Formula> functions =
                lambdas.stream().map(lambda -> close(lambda, captured)).toList();
        List<Expression> arguments =
                Stream.concat(operands.stream(), captured.stream()).toList();
        int rowId = captured.stream().map(ElementIds::isMark).toList().indexOf(true);
        return new Call(
                name,
                new HigherOrder(traversal, operands.size(), functions, rowId),
                arguments,
                type,
                nullable,
                OnFailure.RAISE);
    }

    /** As {@link Expression#mapChildren}, but it takes the body of a lambda for a child, with the captured values in place. */
    public static Expression mapParts(Expression expression, UnaryOperator<Expression> rewrite) {
        if (!(expression instanceof Call call && call.kernel() instanceof HigherOrder kernel)) {
            return expression.mapChildren(rewrite);
        }
        return call(
                call.name(),
                call.type(),
                call.nullable(),
                kernel.traversal,
                call.arguments().stream().limit(kernel.operands).map(rewrite).toList(),
                lambdas(call).stream()
                        .map(lambda -> new Formula(lambda.parameters(), rewrite.apply(lambda.body())))
                        .toList());
    }

    /** An expression's own lambdas, if it has any, with new parameters and the captured values in place. */
    public static List<Formula> lambdas(Expression expression) {
        if (!(expression instanceof Call call && call.kernel() instanceof HigherOrder kernel)) {
            return List.of();
        }
        List<Expression> captured =
                call.arguments().subList(kernel.operands, call.arguments().size());
        return kernel.functions.stream()
                .map(function -> reopen(function, captured))
                .toList();
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        Batch captured = arguments.selectRange(operands, arguments.width());
        List<Closure> closures = functions.stream()
                .map(function -> new Closure(function, captured, rowId, failures.unparsed()))
                .toList();
        return traversal.apply(arguments.selectRange(0, operands), closures);
    }

    @Override
    public boolean readsInPlace(int argument) {
        return argument >= operands;
    }

    private static void addInputs(Expression expression, Set<Expression> inputs) {
        if (isInput(expression)) {
            inputs.add(expression);
        } else {
            expression.children().forEach(child -> addInputs(child, inputs));
        }
    }

    private static boolean isInput(Expression expression) {
        return expression instanceof Column || ElementIds.isMark(expression);
    }

    private static Formula close(Formula lambda, Set<Expression> captured) {
        Map<Expression, Column> parameters = new LinkedHashMap<>();
        Stream.concat(lambda.parameters().stream(), captured.stream())
                .forEach(value ->
                        parameters.put(value, Formula.parameter(parameters.size(), value.type(), value.nullable())));
        return new Formula(List.copyOf(parameters.values()), replaceInputs(lambda.body(), parameters));
    }

    private static Formula reopen(Formula function, List<Expression> captured) {
        int own = function.parameters().size() - captured.size();
        List<Column> parameters = function.parameters().stream()
                .limit(own)
                .map(parameter -> Column.fresh(parameter.name(), parameter))
                .toList();
        Map<Expression, Expression> values = new HashMap<>();
        for (int i = 0; i < function.parameters().size(); i++) {
            values.put(function.parameters().get(i), i < own ? parameters.get(i) : captured.get(i - own));
        }
        return new Formula(parameters, replaceInputs(function.body(), values));
    }

    private static Expression replaceInputs(Expression expression, Map<Expression, ? extends Expression> values) {
        Expression value = isInput(expression) ? values.get(expression) : null;
        return value != null ? value : expression.mapChildren(child -> replaceInputs(child, values));
    }
}
