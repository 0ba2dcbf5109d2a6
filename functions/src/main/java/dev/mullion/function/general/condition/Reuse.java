package dev.mullion.function.general.condition;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.function.definition.Invocation;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.OnFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Binds a function whose definition mentions its first argument more than once. The evaluator computes equal parts
 * once, but the expression would double in size with each level of such calls, so a large argument is passed by name.
 */
final class Reuse {
    private static final int MAX_REPEATED_NODES = 64;

    private Reuse() {}

    /** What {@code definition} makes of the call's arguments. */
    static Expression ofFirst(Invocation call, Function<List<Expression>, Expression> definition) {
        Expression first = call.argument(0);
        if (first.parts() <= MAX_REPEATED_NODES) {
            return definition.apply(call.arguments());
        }
        Column name = Formula.parameter(0, first.type(), first.nullable());
        List<Expression> named = new ArrayList<>(call.arguments());
        named.set(0, name);
        Expression body = definition.apply(named);
        List<Column> parameters = List.copyOf(body.columns());
        List<Expression> arguments = parameters.stream()
                .map(column -> column.equals(name) ? first : column)
                .toList();
        return new Call(
                call.name(), new Formula(parameters, body), arguments, body.type(), body.nullable(), OnFailure.RAISE);
    }
}
