package dev.mullion.function.general.condition;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** CASE, and the functions that are short for one. Each evaluates only the value that it chooses. */
public final class Choices {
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
                        .scalar(Choices::nullif),
                named("nullifzero")
                        .doc("Gives NULL for 0, and any other value as it is.")
                        .example("nullifzero(0)")
                        .scalar(call -> nullif(withZero(call))),
                named("zeroifnull")
                        .doc("Gives 0 for NULL, and any other value as it is.")
                        .example("zeroifnull(NULL)")
                        .scalar(call -> coalesce(withZero(call))),
                named("elt")
                        .argumentsFrom(2)
                        .doc("Gives the nth of the strings or binary values that follow n, counted from 1.")
                        .example("elt(2, 'low', 'high')")
                        .scalar(Choices::elt),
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

    private static Expression nullif(Invocation call) {
        return Reuse.ofFirst(
                call,
                values -> new Case(List.of(
                        Comparisons.bind("=", values.get(0), values.get(1), call.context()),
                        new Literal(null, call.type(0)),
                        values.get(0))));
    }

    private static Invocation withZero(Invocation call) {
        return new Invocation(call.name(), List.of(call.argument(0), Literal.of(0)), call.context());
    }

    /** Binds {@code decode(value, candidate, result, ..., [otherwise])}. */
    public static Expression lookUp(Invocation call) {
        return Reuse.ofFirst(call, values -> {
            List<Expression> parts = new ArrayList<>();
            for (int i = 1; i + 1 < values.size(); i += 2) {
                parts.add(Comparisons.bind("<=>", values.getFirst(), values.get(i), call.context()));
                parts.add(values.get(i + 1));
            }
            // The missing default is a string in Spark, which bears on the result's type.
            parts.add(values.size() % 2 == 0 ? values.getLast() : new Literal(null, STRING));
            return choose(call, parts);
        });
    }

    private static Expression elt(Invocation call) {
        int count = call.count() - 1;
        DataType type = call.arguments().stream().skip(1).allMatch(value -> value.type() == BINARY) ? BINARY : STRING;
        List<Expression> typed = IntStream.range(0, call.count())
                .mapToObj(i -> call.argument(i, i == 0 ? INT : type))
                .toList();
        return Reuse.ofFirst(new Invocation(call.name(), typed, call.context()), values -> {
            List<Expression> parts = new ArrayList<>();
            for (int i = 1; i <= count; i++) {
                parts.add(Comparisons.bind("=", values.getFirst(), Literal.of(i), call.context()));
                parts.add(values.get(i));
            }
            parts.add(
                    call.context().ansi()
                            ? Call.of(call.name(), type, ChoicesLoops.refuseIndex(count), values.getFirst())
                            : new Literal(null, type));
            return new Case(parts);
        });
    }

    @Loop
    @SuppressWarnings("DoNotCallSuggester") // Its generated loop calls it, for the rows that reach it.
    static void refuseIndex(int index, @Fixed int count, BytesBuilder out) {
        throw Condition.INVALID_ARRAY_INDEX.error("elt has no value %d. It has the values 1 to %d.", index, count);
    }

    private static Expression nanvl(Invocation call) {
        DataType type = call.type(0) == FLOAT && (call.type(1) == FLOAT || call.type(1) == NULL) ? FLOAT : DOUBLE;
        Invocation typed =
                new Invocation(call.name(), List.of(call.argument(0, type), call.argument(1, type)), call.context());
        return Reuse.ofFirst(
                typed, values -> new Case(List.of(Logic.isNan(values.get(0)), values.get(1), values.get(0))));
    }
}
