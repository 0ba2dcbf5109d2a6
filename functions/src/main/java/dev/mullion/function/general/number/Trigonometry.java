package dev.mullion.function.general.number;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The circular and hyperbolic functions. Angles are in radians. */
final class Trigonometry {
    /** The square of a larger number overflows. */
    private static final double MAX_SQUARED = Math.sqrt(Double.MAX_VALUE);

    private Trigonometry() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                unary("sin", "Gives the sine of an angle in radians.", "1", TrigonometryLoops::sin),
                unary("cos", "Gives the cosine of an angle in radians.", "1", TrigonometryLoops::cos),
                unary("tan", "Gives the tangent of an angle in radians.", "1", TrigonometryLoops::tan),
                unary("cot", "Gives 1 / tan of an angle in radians.", "1", TrigonometryLoops::cot),
                unary("sec", "Gives 1 / cos of an angle in radians.", "1", TrigonometryLoops::sec),
                unary("csc", "Gives 1 / sin of an angle in radians.", "1", TrigonometryLoops::csc),
                unary("asin", "Gives the angle in radians that has a sine, or NaN.", "1", TrigonometryLoops::asin),
                unary("acos", "Gives the angle in radians that has a cosine, or NaN.", "0", TrigonometryLoops::acos),
                unary("atan", "Gives the angle in radians that has a tangent.", "1", TrigonometryLoops::atan),
                unary("sinh", "Gives the hyperbolic sine.", "1", TrigonometryLoops::sinh),
                unary("cosh", "Gives the hyperbolic cosine.", "1", TrigonometryLoops::cosh),
                unary("tanh", "Gives the hyperbolic tangent.", "1", TrigonometryLoops::tanh),
                unary("asinh", "Gives the inverse of sinh.", "1", TrigonometryLoops::asinh),
                unary("acosh", "Gives the inverse of cosh, or NaN below 1.", "2", TrigonometryLoops::acosh),
                unary("atanh", "Gives the inverse of tanh, or NaN beyond -1 and 1.", "0.5", TrigonometryLoops::atanh),
                unary("degrees", "Turns radians into degrees.", "pi()", TrigonometryLoops::degrees),
                unary("radians", "Turns degrees into radians.", "180", TrigonometryLoops::radians),
                named("atan2")
                        .arguments(2)
                        .doc("Gives the angle in radians between the x axis and the point at y and x, in that order.")
                        .example("atan2(1, -1)")
                        .naming(Naming.CALL.as("ATAN2"))
                        .scalar(call -> MathFunctions.onDoubles(call, TrigonometryLoops.atan2())),
                named("hypot")
                        .arguments(2)
                        .doc("Gives the square root of the sum of two squares, without overflow on the way.")
                        .example("hypot(3, 4)")
                        .naming(Naming.CALL.as("HYPOT"))
                        .scalar(call -> MathFunctions.onDoubles(call, TrigonometryLoops.hypot())));
    }

    private static FunctionDefinition unary(String name, String doc, String argument, Supplier<Kernel> kernel) {
        return named(name)
                .doc(doc)
                .example(name + "(" + argument + ")")
                .naming(Naming.CALL.as(name.toUpperCase(Locale.ROOT)))
                .scalar(call -> MathFunctions.onDoubles(call, kernel.get()));
    }

    @Loop
    static double sin(double angle) {
        return Math.sin(angle);
    }

    @Loop
    static double cos(double angle) {
        return Math.cos(angle);
    }

    @Loop
    static double tan(double angle) {
        return Math.tan(angle);
    }

    @Loop
    static double cot(double angle) {
        return 1 / tan(angle);
    }

    @Loop
    static double sec(double angle) {
        return 1 / cos(angle);
    }

    @Loop
    static double csc(double angle) {
        return 1 / sin(angle);
    }

    @Loop
    static double asin(double value) {
        return StrictMath.asin(value);
    }

    @Loop
    static double acos(double value) {
        return StrictMath.acos(value);
    }

    @Loop
    static double atan(double value) {
        return StrictMath.atan(value);
    }

    @Loop
    static double sinh(double value) {
        return StrictMath.sinh(value);
    }

    @Loop
    static double cosh(double value) {
        return StrictMath.cosh(value);
    }

    @Loop
    static double tanh(double value) {
        return StrictMath.tanh(value);
    }

    @Loop
    static double asinh(double value) {
        return Math.abs(value) >= MAX_SQUARED
                ? Math.copySign(lnOfTwice(Math.abs(value)), value)
                : StrictMath.log(value + Math.sqrt(value * value + 1));
    }

    @Loop
    static double acosh(double value) {
        return value >= MAX_SQUARED
                ? lnOfTwice(value)
                : value < 1 ? Double.NaN : StrictMath.log(value + Math.sqrt(value * value - 1));
    }

    @Loop
    static double atanh(double value) {
        return (StrictMath.log1p(value) - StrictMath.log1p(-value)) / 2;
    }

    @Loop
    static double degrees(double radians) {
        return Math.toDegrees(radians);
    }

    @Loop
    static double radians(double degrees) {
        return Math.toRadians(degrees);
    }

    @Loop
    static double hypot(double a, double b) {
        return StrictMath.hypot(a, b);
    }

    @Loop
    static double atan2(double y, double x) {
        return StrictMath.atan2(y + 0.0, x + 0.0); // Adding zero turns -0.0 into 0.0.
    }

    private static double lnOfTwice(double value) {
        return MathFunctions.LN_2 + StrictMath.log(value);
    }
}
