package dev.mullion.function.general.condition;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** AND, OR, NOT, and the tests for NULL and NaN. */
final class Logic {
    private Logic() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("and")
                        .argumentsFrom(2)
                        .doc("Tells whether all conditions hold. If none is false and one is NULL, it gives NULL.")
                        .example("true AND false")
                        .naming(Logic::inHalves)
                        .scalar(call -> Logical.and(conditions(call))),
                named("or")
                        .argumentsFrom(2)
                        .doc("Tells whether any condition holds. If none is true and one is NULL, it gives NULL.")
                        .example("true OR false")
                        .naming(Logic::inHalves)
                        .scalar(call -> Logical.or(conditions(call))),
                named("not")
                        .doc("Gives the opposite of a condition.")
                        .example("NOT true")
                        .naming((name, arguments) -> "(NOT " + arguments.getFirst() + ")")
                        .scalar(call -> not(call.argument(0, BOOLEAN))),
                named("isnull")
                        .doc("Tells whether a value is NULL.")
                        .example("isnull(NULL)")
                        .naming((name, arguments) -> "(" + arguments.getFirst() + " IS NULL)")
                        .scalar(call -> Call.of("isnull", BOOLEAN, new NullTest(true), call.argument(0))
                                .neverNull()),
                named("isnotnull")
                        .doc("Tells whether a value is anything but NULL.")
                        .example("isnotnull(1)")
                        .naming((name, arguments) -> "(" + arguments.getFirst() + " IS NOT NULL)")
                        .scalar(call -> isNotNull(call.argument(0))),
                named("isnan")
                        .doc("Tells whether a number is NaN. NULL is not.")
                        .example("isnan(sqrt(-1))")
                        .scalar(call -> isNan(call.argument(0, DOUBLE))));
    }

    static Expression not(Expression condition) {
        return Call.of("not", BOOLEAN, LogicLoops.opposite(), condition);
    }

    static Expression isNotNull(Expression value) {
        return Call.of("isnotnull", BOOLEAN, new NullTest(false), value).neverNull();
    }

    static Expression isNan(Expression number) {
        return Comparisons.ofOneShape("<=>", number, new Literal(Double.NaN, number.type()));
    }

    private static List<Expression> conditions(Invocation call) {
        return IntStream.range(0, call.count())
                .mapToObj(i -> call.argument(i, BOOLEAN))
                .toList();
    }

    /** Spark makes a balanced tree of a chain of conditions, and the name shows it. */
    private static String inHalves(String name, List<String> arguments) {
        if (arguments.size() == 1) {
            return arguments.getFirst();
        }
        int middle = (arguments.size() + 1) / 2;
        return Naming.INFIX.of(
                name.toUpperCase(Locale.ROOT),
                List.of(
                        inHalves(name, arguments.subList(0, middle)),
                        inHalves(name, arguments.subList(middle, arguments.size()))));
    }

    @Loop
    static boolean opposite(boolean condition) {
        return !condition;
    }

    private record NullTest(boolean ofNull) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            Vector values = arguments.column(0);
            if (values instanceof FlatVector flat && flat.nulls() == null) {
                return Values.constant(BOOLEAN, !ofNull, values.size());
            }
            boolean[] answers = new boolean[values.size()];
            for (int row = 0; row < answers.length; row++) {
                answers[row] = values.isNull(row) == ofNull;
            }
            return new BooleanVector(answers.length, answers, null);
        }
    }
}
