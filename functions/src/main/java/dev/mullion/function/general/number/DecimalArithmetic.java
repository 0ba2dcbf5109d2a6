package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.decimal.DecimalTypes;
import dev.mullion.function.decimal.Decimals;
import dev.mullion.function.decimal.WideDecimals;
import dev.mullion.function.decimal.Widened;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.function.kernel.Screened;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Arithmetic on decimals: the exact result, rounded half up to the type that Spark gives it. */
final class DecimalArithmetic {
    private static final int MIN_QUOTIENT_SCALE = 6;
    private static final int LONG_DIGITS = DecimalType.MAX_LONG_PRECISION;

    private DecimalArithmetic() {}

    static Expression bind(Operator operator, Operands operands, BindContext context, OnFailure onFailure) {
        DecimalType a = (DecimalType) operands.left().type();
        DecimalType b = (DecimalType) operands.right().type();
        String name = operator.symbol;
        if (operator == Operator.QUOTIENT) {
            Kernel kernel = DecimalArithmeticLoops.quotient(a.scale(), b.scale());
            return Widened.call(name, BIGINT, kernel, operands.left(), operands.right())
                    .onFailure(onFailure);
        }
        DecimalType type = resultType(operator, a, b);
        if (type.layout() == Layout.LONG && !operator.divides()) {
            // The type has room for every exact result, so this is arithmetic on plain longs.
            Operands aligned = operator == Operator.MULTIPLY ? operands : operands.as(type, context);
            return aligned.call(name, type, IntegerArithmetic.kernel(operator, BIGINT, false));
        }
        Kernel kernel = switch (operator) {
            case ADD -> DecimalArithmeticLoops.add(a.scale(), b.scale(), type);
            case SUBTRACT -> DecimalArithmeticLoops.subtract(a.scale(), b.scale(), type);
            case MULTIPLY -> DecimalArithmeticLoops.multiply(a.scale() + b.scale(), type);
            case DIVIDE -> DecimalArithmeticLoops.divide(a.scale(), b.scale(), type);
            default -> DecimalArithmeticLoops.mod(a.scale(), b.scale(), operator == Operator.POSITIVE_REMAINDER, type);
        };
        Kernel screened = operator.divides() ? new Screened(ScreensLoops.dividesDecimals(), kernel) : kernel;
        return Widened.call(name, type, screened, operands.left(), operands.right())
                .onFailure(onFailure);
    }

    private static DecimalType resultType(Operator operator, DecimalType a, DecimalType b) {
        int wholeA = DecimalTypes.wholeDigits(a);
        int wholeB = DecimalTypes.wholeDigits(b);
        int scale = Math.max(a.scale(), b.scale());
        return switch (operator) {
            case ADD, SUBTRACT -> DecimalTypes.ofResult(Math.max(wholeA, wholeB) + 1, scale);
            case MULTIPLY -> DecimalTypes.ofResult(wholeA + wholeB + 1, a.scale() + b.scale());
            case DIVIDE ->
                DecimalTypes.ofResult(wholeA + b.scale(), Math.max(MIN_QUOTIENT_SCALE, a.scale() + b.precision() + 1));
            default -> DecimalTypes.ofResult(Math.min(wholeA, wholeB), scale);
        };
    }

    @Loop
    static Int128 add(Int128 a, Int128 b, @Fixed int scaleA, @Fixed int scaleB, @Fixed DecimalType type) {
        int scale = Math.max(scaleA, scaleB);
        if (Decimals.isSmall(a, scale - scaleA) && Decimals.isSmall(b, scale - scaleB)) {
            return Decimals.fit(Int128.of(padded(a, scale - scaleA) + padded(b, scale - scaleB)), scale, type);
        }
        Int128 left = WideDecimals.shift(a, scale - scaleA, RoundingMode.HALF_UP);
        Int128 right = WideDecimals.shift(b, scale - scaleB, RoundingMode.HALF_UP);
        Int128 sum = left == null || right == null ? null : WideDecimals.add(left, right);
        return sum != null
                ? Decimals.fit(sum, scale, type)
                : Decimals.fit(a.toDecimal(scaleA).add(b.toDecimal(scaleB)), type);
    }

    @Loop
    static Int128 subtract(Int128 a, Int128 b, @Fixed int scaleA, @Fixed int scaleB, @Fixed DecimalType type) {
        return add(a, Decimals.negate(b), scaleA, scaleB, type);
    }

    @Loop
    static Int128 multiply(Int128 a, Int128 b, @Fixed int scale, @Fixed DecimalType type) {
        if (a.fitsLong() && b.fitsLong()) {
            // Two longs never make more than 38 digits, so only a change of scale is left to do.
            Int128 product = Decimals.multiply(a.low(), b.low());
            return scale == type.scale() ? product : Decimals.fit(product, scale, type);
        }
        int dropped = scale - type.scale();
        Int128 product = (a.fitsLong() || b.fitsLong()) && dropped <= LONG_DIGITS
                ? WideDecimals.scale(
                        a.fitsLong() ? b : a,
                        a.fitsLong() ? a.low() : b.low(),
                        Decimals.powerOfTen(dropped),
                        RoundingMode.HALF_UP)
                : null;
        return product != null
                ? Decimals.fit(product, type.scale(), type)
                : Decimals.fit(a.toDecimal(scale).multiply(b.toDecimal(0)), type);
    }

    @Loop
    static Int128 divide(Int128 a, Int128 b, @Fixed int scaleA, @Fixed int scaleB, @Fixed DecimalType type) {
        Operator.checkDivisor(isZero(b));
        int zeros = type.scale() + scaleB - scaleA;
        if (zeros >= 0 && Decimals.isSmall(a, zeros) && Decimals.isSmall(b, 0)) {
            return Int128.of(Decimals.divide(padded(a, zeros), b.low(), RoundingMode.HALF_UP));
        }
        int lastZeros = Math.min(zeros, LONG_DIGITS);
        Int128 dividend =
                zeros >= 0 && b.fitsLong() ? WideDecimals.shift(a, zeros - lastZeros, RoundingMode.HALF_UP) : null;
        Int128 quotient = dividend == null
                ? null
                : WideDecimals.scale(dividend, Decimals.powerOfTen(lastZeros), b.low(), RoundingMode.HALF_UP);
        return quotient != null
                ? Decimals.fit(quotient, type.scale(), type)
                : Decimals.fit(
                        a.toDecimal(scaleA).divide(b.toDecimal(scaleB), type.scale(), RoundingMode.HALF_UP), type);
    }

    /** As in Spark, a quotient beyond a long wraps around in every mode. */
    @Loop
    static long quotient(Int128 a, Int128 b, @Fixed int scaleA, @Fixed int scaleB) {
        Operator.checkDivisor(isZero(b));
        int scale = Math.max(scaleA, scaleB);
        if (Decimals.isSmall(a, scale - scaleA) && Decimals.isSmall(b, scale - scaleB)) {
            return padded(a, scale - scaleA) / padded(b, scale - scaleB);
        }
        return a.toDecimal(scaleA)
                .divide(b.toDecimal(scaleB), 0, RoundingMode.DOWN)
                .longValue();
    }

    @Loop
    static Int128 mod(
            Int128 a,
            Int128 b,
            @Fixed int scaleA,
            @Fixed int scaleB,
            @Fixed boolean positive,
            @Fixed DecimalType type) {
        Operator.checkModulus(isZero(b));
        int scale = type.scale();
        Int128 dividend = WideDecimals.shift(a, scale - scaleA, RoundingMode.HALF_UP);
        if (dividend != null && Decimals.isSmall(b, scale - scaleB)) {
            long divisor = padded(b, scale - scaleB);
            long rest = WideDecimals.remainder(dividend, divisor);
            return Decimals.fit(Int128.of(positive ? IntegerArithmetic.pmodLongs(rest, divisor) : rest), scale, type);
        }
        BigDecimal divisor = b.toDecimal(scaleB);
        BigDecimal rest = a.toDecimal(scaleA).remainder(divisor);
        return Decimals.fit(positive && rest.signum() < 0 ? rest.add(divisor).remainder(divisor) : rest, type);
    }

    private static long padded(Int128 small, int zeros) {
        return small.low() * Decimals.powerOfTen(zeros);
    }

    static boolean isZero(Int128 value) {
        return (value.high() | value.low()) == 0;
    }
}
