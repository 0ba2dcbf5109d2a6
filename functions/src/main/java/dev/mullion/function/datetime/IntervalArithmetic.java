package dev.mullion.function.datetime;

import static dev.mullion.function.kernel.FunctionConditions.DIVIDE_BY_ZERO;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * One row of the arithmetic on year-month and day-time intervals, as lengths in months or microseconds. Results round
 * half away from zero, and overflow is an error in every mode.
 */
final class IntervalArithmetic {
    private static final Condition OVERFLOW = new Condition("INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", "22015");
    private static final Condition DIVIDED_BY_ZERO = new Condition("INTERVAL_DIVIDED_BY_ZERO", "22012");

    private IntervalArithmetic() {}

    private static MullionException overflow() {
        return OVERFLOW.error("The result is too large for an interval.");
    }

    static void checkDivisor(boolean isZero) {
        if (isZero) {
            throw DIVIDED_BY_ZERO.error("An interval is divided by zero.").hint("try_divide gives NULL instead.");
        }
    }

    @Loop
    static int months(long length) {
        if ((int) length != length) {
            throw overflow();
        }
        return (int) length;
    }

    @Loop
    static long add(long left, long right) {
        long sum = left + right;
        if (((left ^ sum) & (right ^ sum)) < 0) {
            throw overflow();
        }
        return sum;
    }

    @Loop
    static long subtract(long left, long right) {
        long difference = left - right;
        if (((left ^ right) & (left ^ difference)) < 0) {
            throw overflow();
        }
        return difference;
    }

    @Loop
    static long negate(long length) {
        return subtract(0, length);
    }

    @Loop
    static int absoluteMonths(int months) {
        return Math.absExact(months);
    }

    @Loop
    static long absoluteMicros(long micros) {
        return Math.absExact(micros);
    }

    @Loop
    static double sign(long length) {
        return Long.signum(length);
    }

    @Loop
    static long multiply(long length, long factor) {
        long product = length * factor;
        if (Math.multiplyHigh(length, factor) != product >> 63) {
            throw overflow();
        }
        return product;
    }

    @Loop
    static long multiplyByDouble(long length, double factor) {
        return round((double) length * factor);
    }

    @Loop
    static long multiplyByDecimal(long length, Int128 factor, @Fixed int scale) {
        return exact(
                BigDecimal.valueOf(length).multiply(factor.toDecimal(scale)).setScale(0, RoundingMode.HALF_UP));
    }

    @Loop
    static long divide(long length, long divisor) {
        checkDivisor(divisor == 0);
        if (divisor == -1) {
            return negate(length);
        }
        boolean roundsAway = Long.compareUnsigned(2 * Math.abs(length % divisor), Math.abs(divisor)) >= 0;
        return length / divisor + (roundsAway ? Long.signum(length) * Long.signum(divisor) : 0);
    }

    @Loop
    static long divideByDouble(long length, double divisor) {
        checkDivisor(divisor == 0);
        return round((double) length / divisor);
    }

    @Loop
    static long divideByDecimal(long length, Int128 divisor, @Fixed int scale) {
        BigDecimal exact = divisor.toDecimal(scale);
        checkDivisor(exact.signum() == 0);
        return exact(BigDecimal.valueOf(length).divide(exact, 0, RoundingMode.HALF_UP));
    }

    @Loop
    static long wholeQuotient(long length, long divisor) {
        if (divisor == 0) {
            throw DIVIDE_BY_ZERO.error("An interval is divided by an interval of zero.");
        }
        return Math.divideExact(length, divisor);
    }

    private static long round(double length) {
        if (Double.isNaN(length) || Math.abs(length) >= 0x1p63) {
            throw overflow();
        }
        return length < 0 ? -Math.round(-length) : Math.round(length);
    }

    private static long exact(BigDecimal length) {
        try {
            return length.longValueExact();
        } catch (ArithmeticException tooLarge) {
            throw overflow();
        }
    }
}
