package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Lambda;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.syntax.Expr;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds one argument of a higher-order function: a lambda, or a plain value that stands for a constant one. */
final class LambdaBinder implements Lambda {
    private static final Condition INVALID_CALL = new Condition("INVALID_LAMBDA_FUNCTION_CALL", "42K0D");
    private static final Condition UNSUPPORTED_SUBQUERY =
            new Condition("UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY", "0A000");

    private final ExpressionBinder binder;
    private final Expr written;
    private Supplier<String> naming = () -> "";

    private LambdaBinder(ExpressionBinder binder, Expr written) {
        this.binder = binder;
        this.written = written;
    }

    static Bound bindCall(Expr.Call call, FunctionDefinition function, int operands, ExpressionBinder binder) {
        CallBinder calls = new CallBinder(binder);
        List<Bound> values = calls.arguments(new Expr.Call(
                call.name(), call.arguments().stream().limit(operands).toList(), call.position()));
        List<LambdaBinder> lambdas = call.arguments().stream()
                .skip(operands)
                .map(argument -> new LambdaBinder(binder, argument))
                .toList();
        Expression value = function.bindHigherOrder(calls.invocation(call, values), List.copyOf(lambdas));
        return new Bound(
                value,
                () -> function.naming()
                        .of(
                                call.name(),
                                Lists.concat(
                                        Bound.names(values),
                                        lambdas.stream()
                                                .map(lambda -> lambda.naming.get())
                                                .toList())));
    }

    static MullionException misplaced() {
        return INVALID_CALL.sub("NON_HIGHER_ORDER_FUNCTION").error("This function does not take a lambda here.");
    }

    static void checkSubquery(ExpressionBinder binder) {
        if (binder.lookup() instanceof Parameters) {
            throw UNSUPPORTED_SUBQUERY
                    .sub("HIGHER_ORDER_FUNCTION")
                    .error("A subquery cannot stand in a lambda.")
                    .hint("Compute it as a column first, and use that column here.");
        }
    }

    @Override
    public boolean takes(int count) {
        return !(written instanceof Expr.Lambda lambda) || lambda.parameters().size() == count;
    }

    @Override
    public Expression bind(List<Column> parameters) {
        Expr.Lambda lambda =
                written instanceof Expr.Lambda given ? given : new Expr.Lambda(List.of(), written, written.position());
        if (!takes(parameters.size())) {
            throw INVALID_CALL
                    .sub("NUM_ARGS_MISMATCH")
                    .error(
                            "This lambda must have %d parameter%s, not %d.",
                            parameters.size(),
                            parameters.size() == 1 ? "" : "s",
                            lambda.parameters().size())
                    .at(lambda.position());
        }
        Parameters lookup = new Parameters(lambda.parameters(), parameters, binder);
        for (int i = 0; i < lambda.parameters().size(); i++) {
            String name = lambda.parameters().get(i);
            if (lookup.indexOf(name) < i) {
                throw INVALID_CALL
                        .sub("DUPLICATE_ARG_NAMES")
                        .error("This lambda has two parameters named %s.", Quoting.name(name))
                        .at(lambda.position());
            }
        }
        Bound body = new ExpressionBinder(binder.block(), binder.clause(), lookup).bind(lambda.body());
        naming = () -> Lambda.name(body.name(), parameters.size());
        return binder.block().rowIdCalls.inLambda(body.value());
    }

    /** The names of a lambda's parameters, which hide all others. */
    private record Parameters(List<String> names, List<Column> columns, ExpressionBinder outer)
            implements ExpressionBinder.Lookup {
        @Override
        public @Nullable Reference find(Expr.Name name, Clause where) {
            int index = name.origin() == null ? indexOf(name.parts().getFirst()) : -1;
            if (index < 0) {
                return outer.lookup().find(name, where);
            }
            if (where != outer.clause()) {
                throw Condition.UNSUPPORTED_FEATURE
                        .error(
                                "An aggregate or an OVER call works across rows, so it cannot read the lambda's parameter %s.",
                                Quoting.name(names.get(index)))
                        .hint("aggregate(array, start, merge) works across the elements of an array.");
            }
            return new Reference(columns.get(index), 1, Lambda.PARAMETER);
        }

        int indexOf(String name) {
            return IntStream.range(0, names.size())
                    .filter(i -> outer.environment().same(names.get(i), name))
                    .findFirst()
                    .orElse(-1);
        }
    }
}
