package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.NullUnless;
import dev.mullion.function.kernel.OnFailure;
import java.util.List;
import java.util.stream.IntStream;

/** Powers and logarithms. They use StrictMath, as Spark does, so their last digit is the same on every machine. */
final class MathFunctions {
    static final double LN_2 = 0.6931471805599453;

    /** The factorial of a larger number is beyond BIGINT. */
    private static final int MAX_FACTORIAL = 20;

    private MathFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("pi")
                        .arguments(0)
                        .doc("Gives the ratio of a circle's circumference to its diameter.")
                        .example("pi()")
                        .naming(Naming.CALL.as("PI"))
                        .scalar(call -> new Literal(Math.PI, DOUBLE)),
                named("e")
                        .arguments(0)
                        .doc("Gives the base of the natural logarithm.")
                        .example("e()")
                        .naming(Naming.CALL.as("E"))
                        .scalar(call -> new Literal(Math.E, DOUBLE)),
                named("factorial")
                        .doc("Multiplies the numbers from 1 up to one from 0 to 20. Any other gives NULL.")
                        .example("factorial(5)")
                        .scalar(call -> Call.of(
                                call.name(),
                                BIGINT,
                                new NullUnless(MathFunctionsLoops.hasFactorial(), MathFunctionsLoops.factorial()),
                                call.argument(0, INT))),
                named("pow", "power")
                        .arguments(2)
                        .doc("Raises the first number to the power of the second.")
                        .example("pow(2, 10)")
                        .naming((name, arguments) -> Naming.CALL.of(name.equals("pow") ? name : "POWER", arguments))
                        .scalar(call -> onDoubles(call, MathFunctionsLoops.pow())),
                named("sqrt")
                        .doc("Gives the square root, which is NaN for a negative number.")
                        .example("sqrt(16)")
                        .naming(Naming.CALL.as("SQRT"))
                        .scalar(call -> onDoubles(call, MathFunctionsLoops.sqrt())),
                named("cbrt")
                        .doc("Gives the cube root.")
                        .example("cbrt(-27)")
                        .naming(Naming.CALL.as("CBRT"))
                        .scalar(call -> onDoubles(call, MathFunctionsLoops.cbrt())),
                named("expm1")
                        .doc("Gives exp(x) - 1, without losing digits near 0.")
                        .example("expm1(1e-10)")
                        .naming(Naming.CALL.as("EXPM1"))
                        .scalar(call -> onDoubles(call, MathFunctionsLoops.expm1())),
                named("log1p")
                        .doc("Gives ln(1 + x), without losing digits near 0, or NULL for -1 and below.")
                        .example("log1p(1e-10)")
                        .naming(Naming.CALL.as("LOG1P"))
                        .scalar(call -> onDoubles(
                                call, new NullUnless(MathFunctionsLoops.hasLog1p(), MathFunctionsLoops.log1p()))),
                named("exp")
                        .doc("Raises e to a power.")
                        .example("exp(1)")
                        .naming(Naming.CALL.as("EXP"))
                        .scalar(call -> onDoubles(call, MathFunctionsLoops.exp())),
                named("ln")
                        .doc("Gives the natural logarithm, or NULL for a number that is not positive.")
                        .example("ln(10)")
                        .scalar(call -> logarithm(call, MathFunctionsLoops.ln())),
                named("log10")
                        .doc("Gives the logarithm to base 10, or NULL for a number that is not positive.")
                        .example("log10(1000)")
                        .naming(Naming.CALL.as("LOG10"))
                        .scalar(call -> logarithm(call, MathFunctionsLoops.log10())),
                named("log2")
                        .doc("Gives the logarithm to base 2, or NULL for a number that is not positive.")
                        .example("log2(8)")
                        .naming(Naming.CALL.as("LOG2"))
                        .scalar(call -> logarithm(call, MathFunctionsLoops.log2())),
                named("log")
                        .arguments(1, 2)
                        .doc(
                                "Gives the logarithm of the last number to the base before it, or to base e. Both must be positive, or it gives NULL.")
                        .example("log(2, 8)")
                        .naming((name, arguments) ->
                                "LOG(" + (arguments.size() == 1 ? "E(), " : "") + String.join(", ", arguments) + ")")
                        .scalar(call -> logarithm(
                                call, call.count() == 1 ? MathFunctionsLoops.ln() : MathFunctionsLoops.log())));
    }

    /** Spark declares every such function of one argument nullable. */
    static Expression onDoubles(Invocation call, Kernel kernel) {
        List<Expression> arguments = IntStream.range(0, call.count())
                .mapToObj(i -> call.argument(i, DOUBLE))
                .toList();
        return call.count() == 1
                ? new Call(call.name(), kernel, arguments, DOUBLE, true, OnFailure.RAISE)
                : Call.of(call.name(), DOUBLE, kernel, arguments);
    }

    private static Expression logarithm(Invocation call, Kernel kernel) {
        Kernel test = call.count() == 1 ? MathFunctionsLoops.hasLogarithm() : MathFunctionsLoops.haveLogarithms();
        return onDoubles(call, new NullUnless(test, kernel));
    }

    @Loop
    static double pow(double base, double exponent) {
        return StrictMath.pow(base, exponent);
    }

    @Loop
    static double sqrt(double value) {
        return Math.sqrt(value);
    }

    @Loop
    static double exp(double value) {
        return StrictMath.exp(value);
    }

    @Loop
    static boolean hasLogarithm(double value) {
        return value > 0 || Double.isNaN(value);
    }

    @Loop
    static boolean haveLogarithms(double base, double value) {
        return hasLogarithm(base) && hasLogarithm(value);
    }

    @Loop
    static double ln(double value) {
        return StrictMath.log(value);
    }

    @Loop
    static double log10(double value) {
        return StrictMath.log10(value);
    }

    @Loop
    static double log2(double value) {
        return ln(value) / LN_2;
    }

    @Loop
    static double log(double base, double value) {
        return ln(value) / ln(base);
    }

    @Loop
    static double cbrt(double value) {
        return StrictMath.cbrt(value);
    }

    @Loop
    static double expm1(double value) {
        return StrictMath.expm1(value);
    }

    @Loop
    static boolean hasLog1p(double value) {
        return hasLogarithm(1 + value);
    }

    @Loop
    static double log1p(double value) {
        return StrictMath.log1p(value);
    }

    @Loop
    static boolean hasFactorial(int value) {
        return value >= 0 && value <= MAX_FACTORIAL;
    }

    @Loop
    static long factorial(int value) {
        long product = 1;
        for (int factor = 2; factor <= value; factor++) {
            product *= factor;
        }
        return product;
    }
}
