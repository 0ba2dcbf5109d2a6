package dev.mullion.function.decimal;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.Int128;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Arithmetic on unscaled values. It stays on longs while they suffice, then turns to 128 bits, and last to BigDecimal. */
public final class Decimals {
    public static final Condition OUT_OF_RANGE = new Condition("NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", "22003");

    private static final int LONG_DIGITS = DecimalType.MAX_LONG_PRECISION;
    private static final long[] POWERS_OF_TEN = new long[LONG_DIGITS + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private Decimals() {}

    /** Ten to a power from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Whether the value, with {@code zeros} more zeros, has at most 18 digits. Two such add up without overflow. */
    public static boolean isSmall(Int128 value, int zeros) {
        return value.fitsLong() && zeros <= LONG_DIGITS && hasAtMost(value.low(), LONG_DIGITS - zeros);
    }

    /** The quotient, rounded as BigDecimal would for HALF_UP, HALF_EVEN, FLOOR or CEILING. */
    public static long divide(long dividend, long divisor, RoundingMode mode) {
        long quotient = dividend / divisor;
        long rest = Math.abs(dividend - quotient * divisor);
        long sign = (dividend ^ divisor) >> 63 | 1;
        return roundsAway(quotient, rest, Math.abs(divisor), sign < 0, mode) ? quotient + sign : quotient;
    }

    /** Whether a quotient is rounded away from zero. The rest and the divisor come without their signs. */
    static boolean roundsAway(long quotient, long rest, long divisor, boolean negative, RoundingMode mode) {
        long missing = divisor - rest;
        if (mode == RoundingMode.HALF_UP) {
            return rest >= missing;
        }
        if (mode == RoundingMode.HALF_EVEN) {
            return rest + (quotient & 1) > missing;
        }
        return rest != 0 && negative != (mode == RoundingMode.CEILING);
    }

    /** A value of the given scale as one of {@code type}, rounded half up. Too large a value is an error. */
    public static Int128 fit(Int128 value, int scale, DecimalType type) {
        int zeros = type.scale() - scale;
        if (value.fitsLong() && Math.abs(zeros) <= LONG_DIGITS) {
            Int128 scaled = zeros >= 0
                    ? multiply(value.low(), powerOfTen(zeros))
                    : Int128.of(divide(value.low(), powerOfTen(-zeros), RoundingMode.HALF_UP));
            // A long has at most 19 digits.
            if (type.precision() > LONG_DIGITS + Math.max(zeros, 0)
                    || (scaled.fitsLong()
                            && (type.precision() > LONG_DIGITS || hasAtMost(scaled.low(), type.precision())))) {
                return scaled;
            }
        }
        Int128 wide = WideDecimals.shift(value, zeros, RoundingMode.HALF_UP);
        return wide != null && WideDecimals.hasAtMost(wide, type.precision())
                ? wide
                : fit(value.toDecimal(scale), type);
    }

    /** The unscaled value in {@code type}, rounded half up. Too large a value is an error. */
    public static Int128 fit(BigDecimal value, DecimalType type) {
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
            throw OUT_OF_RANGE.error("The value %s is too large for %s.", value, type.sql());
        }
        return Int128.of(rounded.unscaledValue());
    }

    public static Int128 multiply(long a, long b) {
        return new Int128(Math.multiplyHigh(a, b), a * b);
    }

    public static Int128 negate(Int128 value) {
        return new Int128(value.low() == 0 ? -value.high() : ~value.high(), -value.low());
    }

    private static boolean hasAtMost(long value, int digits) {
        return value < powerOfTen(digits) && value > -powerOfTen(digits);
    }
}
