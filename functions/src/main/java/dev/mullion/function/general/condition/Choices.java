package dev.mullion.function.general.condition;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import java.util.ArrayList;
import java.util.List;

/** CASE, and the functions that are short for one. Each evaluates only the value that it chooses. */
final class Choices {
    private Choices() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("when")
                        .argumentsFrom(2)
                        .doc("Gives the value of the first condition that holds, or else the last value or NULL.")
                        .example("CASE WHEN 1 > 2 THEN 'more' ELSE 'less' END")
                        .naming((name, arguments) -> caseName(arguments))
                        .scalar(call -> choose(call, call.arguments())),
                named("if")
                        .arguments(3)
                        .doc("Gives the second argument if the first is true, and otherwise the third.")
                        .example("if(1 < 2, 'yes', 'no')")
                        .naming((name, arguments) -> "(" + Naming.CALL.of("IF", arguments) + ")")
                        .scalar(call -> call.type(0) == NULL
                                ? choose(call, List.of(Literal.FALSE, call.argument(1), call.argument(2)))
                                : choose(call, call.arguments())),
                named("coalesce")
                        .argumentsFrom(1)
                        .doc("Gives the first value that is not NULL.")
                        .example("coalesce(NULL, 2, 3)")
                        .scalar(Choices::coalesce),
                named("nvl", "ifnull")
                        .arguments(2)
                        .doc("Gives the first value, or the second if the first is NULL.")
                        .example("nvl(NULL, 2)")
                        .scalar(Choices::coalesce),
                named("nvl2")
                        .arguments(3)
                        .doc("Gives the second value if the first is not NULL, and otherwise the third.")
                        .example("nvl2(NULL, 'some', 'none')")
                        .scalar(call -> choose(
                                call, List.of(Logic.isNotNull(call.argument(0)), call.argument(1), call.argument(2)))),
                named("nullif")
                        .arguments(2)
                        .doc("Gives NULL if two values are equal, and otherwise the first.")
                        .example("nullif(0, 0)")
                        .scalar(call -> Reuse.ofFirst(
                                call,
                                values -> new Case(List.of(
                                        Comparisons.bind("=", values.get(0), values.get(1), call.context()),
                                        new Literal(null, call.type(0)),
                                        values.get(0))))),
                named("nanvl")
                        .arguments(2)
                        .doc("Gives the first number, or the second if the first is NaN.")
                        .example("nanvl(sqrt(-1), 0)")
                        .scalar(Choices::nanvl));
    }

    /** The parts are laid out as the children of a {@link Case}, whose last value may be missing. */
    private static Expression choose(Invocation call, List<Expression> parts) {
        List<Expression> values = new ArrayList<>();
        for (int i = 1; i < parts.size(); i += 2) {
            values.add(parts.get(i));
        }
        values.add(parts.size() % 2 == 1 ? parts.getLast() : Literal.NULL);
        List<Expression> typed = CommonType.cast(call, values);
        List<Expression> children = new ArrayList<>();
        for (int branch = 0; branch < typed.size() - 1; branch++) {
            Expression condition = parts.get(2 * branch);
            if (condition.type() != BOOLEAN) {
                throw Invocation.DATATYPE_MISMATCH
                        .sub("UNEXPECTED_INPUT_TYPE")
                        .error(
                                "A condition must be BOOLEAN, not %s.",
                                condition.type().sql());
            }
            children.add(condition);
            children.add(typed.get(branch));
        }
        children.add(typed.getLast());
        return new Case(children);
    }

    private static String caseName(List<String> parts) {
        StringBuilder name = new StringBuilder("CASE");
        for (int i = 0; i < parts.size(); i++) {
            name.append(i % 2 == 1 ? " THEN " : i + 1 < parts.size() ? " WHEN " : " ELSE ")
                    .append(parts.get(i));
        }
        return name.append(" END").toString();
    }

    private static Expression coalesce(Invocation call) {
        return new Coalesce(CommonType.cast(call, call.arguments()));
    }

    private static Expression nanvl(Invocation call) {
        DataType type = call.type(0) == FLOAT && (call.type(1) == FLOAT || call.type(1) == NULL) ? FLOAT : DOUBLE;
        Invocation typed =
                new Invocation(call.name(), List.of(call.argument(0, type), call.argument(1, type)), call.context());
        return Reuse.ofFirst(
                typed, values -> new Case(List.of(Logic.isNan(values.get(0)), values.get(1), values.get(0))));
    }
}
