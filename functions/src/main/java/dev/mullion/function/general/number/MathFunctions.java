package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.DOUBLE;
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
import java.util.List;
import java.util.stream.IntStream;

/** Powers and logarithms. They use StrictMath, as Spark does, so their last digit is the same on every machine. */
final class MathFunctions {
    private static final double LN_2 = 0.6931471805599453;

    private MathFunctions() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("pi")
                        .arguments(0)
                        .doc("Gives the ratio of a circle's circumference to its diameter.")
                        .example("pi()")
                        .naming(Naming.CALL.as("PI"))
                        .scalar(call -> new Literal(Math.PI, DOUBLE)),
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

    private static Expression onDoubles(Invocation call, Kernel kernel) {
        return Call.of(
                call.name(),
                DOUBLE,
                kernel,
                IntStream.range(0, call.count())
                        .mapToObj(i -> call.argument(i, DOUBLE))
                        .toList());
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
}
