package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.cast.Integers;
import dev.mullion.function.decimal.DecimalTypes;
import dev.mullion.function.decimal.Decimals;
import dev.mullion.function.decimal.Doubles;
import dev.mullion.function.decimal.WideDecimals;
import dev.mullion.function.decimal.Widened;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Rounds numbers to a number of decimal places, which is negative for tens, hundreds and so on. */
final class Rounding {
    /** No number has a digit so far from the point, so more places change nothing but the work. */
    private static final int MAX_PLACES = 400;

    private static final int LONG_DIGITS = DecimalType.MAX_LONG_PRECISION;

    private Rounding() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("round")
                        .arguments(1, 2)
                        .doc("Rounds a number to so many places, or to none. A half goes away from zero.")
                        .example("round(2.345, 2)")
                        .naming(Naming.withDefaults(1, "0"))
                        .scalar(call -> toNearest(call, RoundingMode.HALF_UP)),
                named("bround")
                        .arguments(1, 2)
                        .doc("Rounds a number to so many places, or to none. A half goes to the even neighbour.")
                        .example("bround(2.345, 2)")
                        .naming(Naming.withDefaults(1, "0"))
                        .scalar(call -> toNearest(call, RoundingMode.HALF_EVEN)),
                named("rint")
                        .doc("Rounds a DOUBLE to a whole one. A half goes to the even neighbour.")
                        .example("rint(2.5)")
                        .scalar(call -> MathFunctions.onDoubles(call, RoundingLoops.rint())),
                named("floor")
                        .arguments(1, 2)
                        .doc("Rounds a number down, to so many places or to a whole number.")
                        .example("floor(-2.5)")
                        .naming(Rounding::directedName)
                        .scalar(call -> directed(call, RoundingMode.FLOOR)),
                named("ceil", "ceiling")
                        .arguments(1, 2)
                        .doc("Rounds a number up, to so many places or to a whole number.")
                        .example("ceil(2.341, 2)")
                        .naming(Rounding::directedName)
                        .scalar(call -> directed(call, RoundingMode.CEILING)));
    }

    private static String directedName(String name, List<String> arguments) {
        return Naming.CALL.of(
                arguments.size() == 1 && !name.equals("ceiling") ? name.toUpperCase(Locale.ROOT) : name, arguments);
    }

    private static Expression toNearest(Invocation call, RoundingMode mode) {
        Expression value = Signs.number(call);
        Object written = call.count() == 1 ? (Object) 0 : call.constant(1, INT);
        int places = written == null ? 0 : places(written);
        DataType type = value.type();
        boolean checked = call.context().ansi();
        Expression rounded;
        if (type instanceof DecimalType) {
            rounded = roundDecimal(call, value, places, mode);
        } else if (type.isIntegral()) {
            Kernel kernel = type == BIGINT
                    ? RoundingLoops.roundLong(-places, mode, checked)
                    : RoundingLoops.roundInt(-places, mode, Integers.bits(type), checked);
            rounded = places >= 0 ? value : Call.of(call.name(), type, kernel, value);
        } else {
            Kernel kernel =
                    type == FLOAT ? RoundingLoops.roundFloat(places, mode) : RoundingLoops.roundDouble(places, mode);
            rounded = Call.of(call.name(), type, kernel, value);
        }
        return written == null ? new Literal(null, rounded.type()) : rounded;
    }

    private static Expression directed(Invocation call, RoundingMode mode) {
        if (call.count() == 2) {
            Object places = call.type(1) == INT && call.argument(1).columns().isEmpty() ? call.constant(1, INT) : null;
            if (places == null) {
                throw Condition.NON_FOLDABLE_ARGUMENT.error(
                        "The number of places for %s must be a constant INT.", call.name());
            }
            DecimalType type = call.type(0).isNumeric() ? DecimalTypes.of(call.type(0)) : DecimalTypes.DEFAULT;
            return roundDecimal(call, call.argument(0, type), places(places), mode);
        }
        Expression value = Signs.number(call);
        if (value.type() instanceof DecimalType decimal) {
            return decimal.scale() == 0 ? value : roundDecimal(call, value, 0, mode);
        }
        return value.type().isIntegral()
                ? call.argument(0, BIGINT)
                : Call.of(
                        call.name(),
                        BIGINT,
                        mode == RoundingMode.FLOOR ? RoundingLoops.floor() : RoundingLoops.ceil(),
                        value);
    }

    private static int places(Object written) {
        return Math.clamp((int) written, -MAX_PLACES, MAX_PLACES);
    }

    private static Expression roundDecimal(Invocation call, Expression value, int places, RoundingMode mode) {
        DecimalType from = (DecimalType) value.type();
        int scale = Math.clamp(places, 0, from.scale());
        int whole = Math.max(DecimalTypes.wholeDigits(from), -places) + 1;
        DecimalType type = new DecimalType(Math.min(whole + scale, DecimalType.MAX_PRECISION), scale);
        Kernel kernel = RoundingLoops.roundWide(from.scale(), Math.min(places, from.scale()), mode, type);
        return Widened.call(call.name(), type, kernel, value);
    }

    @Loop
    static Int128 roundWide(
            Int128 value, @Fixed int scale, @Fixed int places, @Fixed RoundingMode mode, @Fixed DecimalType type) {
        if (value.fitsLong() && scale - places <= LONG_DIGITS) {
            long units = Decimals.divide(value.low(), Decimals.powerOfTen(scale - places), mode);
            return Decimals.fit(Int128.of(units), places, type);
        }
        Int128 units = WideDecimals.shift(value, places - scale, mode);
        return units != null
                ? Decimals.fit(units, places, type)
                : Decimals.fit(value.toDecimal(scale).setScale(places, mode), type);
    }

    @Loop
    static long roundLong(long value, @Fixed int zeros, @Fixed RoundingMode mode, @Fixed boolean checked) {
        if (zeros > LONG_DIGITS) {
            BigDecimal rounded = BigDecimal.valueOf(value).setScale(-zeros, mode);
            return checked ? rounded.longValueExact() : rounded.longValue();
        }
        long unit = Decimals.powerOfTen(zeros);
        return IntegerArithmetic.multiplyLongs(Decimals.divide(value, unit, mode), unit, checked);
    }

    @Loop
    static int roundInt(
            int value, @Fixed int zeros, @Fixed RoundingMode mode, @Fixed int bits, @Fixed boolean checked) {
        return (int) IntegerArithmetic.result(roundLong(value, zeros, mode, checked), bits, checked);
    }

    @Loop
    static double roundDouble(double value, @Fixed int places, @Fixed RoundingMode mode) {
        long units = Doubles.roundedUnits(value, places);
        if (units != Doubles.UNKNOWN) {
            return (double) units / (double) Decimals.powerOfTen(places);
        }
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).setScale(places, mode).doubleValue()
                : value;
    }

    @Loop
    static float roundFloat(float value, @Fixed int places, @Fixed RoundingMode mode) {
        return Float.isFinite(value)
                ? BigDecimal.valueOf((double) value).setScale(places, mode).floatValue()
                : value;
    }

    @Loop
    static long floor(double value) {
        return (long) Math.floor(value);
    }

    @Loop
    static long ceil(double value) {
        return (long) Math.ceil(value);
    }

    @Loop
    static double rint(double value) {
        return Math.rint(value);
    }
}
