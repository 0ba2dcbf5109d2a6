package dev.mullion.function.general.condition;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.MullionException;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code value IN (candidates)}. */
final class Membership {
    /** From so many constants on, one look-up is quicker than a comparison with each. */
    private static final int MIN_HASHED = 4;

    private Membership() {}

    static List<FunctionDefinition> definitions() {
        return List.of(named("in")
                .argumentsFrom(2)
                .doc("Tells whether a value equals one in a list. If none does and one is NULL, it gives NULL.")
                .example("2 IN (1, 2, 3)")
                .naming((name, arguments) -> "(" + arguments.getFirst() + " IN ("
                        + String.join(", ", arguments.subList(1, arguments.size())) + "))")
                .scalar(call -> Reuse.ofFirst(call, arguments -> bind(call, arguments))));
    }

    private static Expression bind(Invocation call, List<Expression> arguments) {
        boolean alike = arguments.stream().allMatch(argument -> Coercion.sameShape(argument.type(), call.type(0)));
        List<Expression> typed = alike ? arguments : CommonType.cast(call, arguments);
        Expression value = typed.getFirst();
        Invocation.checkOrderable("IN", value.type());
        List<@Nullable Object> constants = new ArrayList<>();
        List<Expression> tests = new ArrayList<>();
        for (int i = 1; i < typed.size(); i++) {
            Literal constant =
                    typed.size() > MIN_HASHED && arguments.get(i) instanceof Literal ? fold(typed.get(i)) : null;
            if (constant == null) {
                tests.add(Comparisons.ofOneShape("=", value, typed.get(i)));
            } else {
                constants.add(constant.value());
            }
        }
        if (!constants.isEmpty()) {
            tests.addFirst(Call.of("in", BOOLEAN, new InSet(value.type(), constants), value));
        }
        return Logical.or(tests);
    }

    /** Gives null for a cast that fails, which is an error only if a row reaches it. */
    private static @Nullable Literal fold(Expression constant) {
        try {
            return Evaluator.fold(constant, new UnparsedValues());
        } catch (MullionException refused) {
            return null;
        }
    }
}
