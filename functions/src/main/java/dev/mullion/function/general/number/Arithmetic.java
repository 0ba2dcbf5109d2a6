package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.function.datetime.DatetimeOperators;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.util.List;
import java.util.Optional;

/** Declares and binds the arithmetic operators and their {@code try_} forms. */
final class Arithmetic {
    private Arithmetic() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                infix(Operator.ADD, "Adds two numbers or intervals, or moves a date or a timestamp forward.", "1 + 2"),
                infix(Operator.SUBTRACT, "Subtracts numbers, intervals, dates or timestamps.", "3 - 2"),
                infix(Operator.MULTIPLY, "Multiplies a number or an interval by a number.", "2 * 3"),
                infix(Operator.DIVIDE, "Divides a number or an interval. Integers give a DOUBLE.", "3 / 2"),
                infix(Operator.QUOTIENT, "Divides and drops the fraction, which gives a BIGINT.", "7 div 2"),
                infix(
                        Operator.REMAINDER,
                        "Gives the remainder of a division, with the sign of the dividend.",
                        "-7 % 3"),
                function("mod", Operator.REMAINDER, "Gives the remainder of a division, as % does.", "-7, 3"),
                function(
                        "pmod",
                        Operator.POSITIVE_REMAINDER,
                        "Gives the remainder of a division, not negative if the divisor is positive.",
                        "-7, 3"),
                function("try_add", Operator.ADD, "Adds, and gives NULL on overflow.", "2147483647, 1"),
                function("try_subtract", Operator.SUBTRACT, "Subtracts, and gives NULL on overflow.", "-2147483648, 1"),
                function("try_multiply", Operator.MULTIPLY, "Multiplies, and gives NULL on overflow.", "65536, 65536"),
                function(
                        "try_divide",
                        Operator.DIVIDE,
                        "Divides, and gives NULL on overflow or for a divisor of 0.",
                        "1, 0"),
                function(
                        "try_mod",
                        Operator.REMAINDER,
                        "Gives the remainder of a division, or NULL for a divisor of 0.",
                        "1, 0"));
    }

    /** The call as the datetime operators bind it, under the name that they know it by. */
    static Optional<Expression> onDatetimes(String operator, Invocation call, boolean orNull) {
        return DatetimeOperators.bind(new Invocation(operator, call.arguments(), call.context()), orNull);
    }

    private static FunctionDefinition infix(Operator operator, String doc, String example) {
        return named(operator.symbol)
                .arguments(2)
                .doc(doc)
                .example(example)
                .naming(Naming.INFIX)
                .scalar(call -> bind(operator, call, false));
    }

    private static FunctionDefinition function(String name, Operator operator, String doc, String arguments) {
        return named(name)
                .arguments(2)
                .doc(doc)
                .example(name + "(" + arguments + ")")
                .scalar(call -> bind(operator, call, name.startsWith("try_")));
    }

    private static Expression bind(Operator operator, Invocation call, boolean orNull) {
        Optional<Expression> datetime =
                operator.isRemainder() ? Optional.empty() : onDatetimes(operator.symbol, call, orNull);
        return datetime.orElseGet(() -> onNumbers(operator, call, orNull));
    }

    private static Expression onNumbers(Operator operator, Invocation call, boolean orNull) {
        BindContext context = call.context();
        OnFailure onFailure = orNull ? OnFailure.NULL : context.onInvalid();
        Operands operands = Operands.of(call, operator == Operator.QUOTIENT ? BIGINT : DOUBLE, onFailure);
        if (operator == Operator.DIVIDE && (call.type(0) == NULL || !(operands.type() instanceof DecimalType))) {
            operands = operands.as(DOUBLE, context);
        }
        if (operands.type() instanceof DecimalType) {
            return DecimalArithmetic.bind(operator, operands, context, onFailure);
        }
        if (operator == Operator.QUOTIENT) {
            if (!operands.type().isIntegral()) {
                throw Operands.mismatch(call, "integers, decimals or intervals");
            }
            operands = operands.as(BIGINT, context);
        }
        DataType type = operands.type();
        boolean checked = type.isIntegral() && (orNull || context.ansi());
        Kernel kernel = type.isIntegral()
                ? IntegerArithmetic.kernel(operator, type, checked)
                : FloatingArithmetic.kernel(operator, type);
        return checked || operator.divides()
                ? operands.call(operator.symbol, type, Screens.around(kernel, operator, type))
                        .onFailure(onFailure)
                : operands.call(operator.symbol, type, kernel);
    }
}
