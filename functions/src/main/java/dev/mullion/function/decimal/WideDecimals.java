package dev.mullion.function.decimal;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.Int128;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Arithmetic on unscaled values of 128 bits. A result of null says that they do not suffice, and BigDecimal is needed. */
public final class WideDecimals {
    private static final long HALF_WORD = 0xFFFF_FFFFL;
    private static final Int128[] POWERS_OF_TEN = IntStream.rangeClosed(0, DecimalType.MAX_PRECISION)
            .mapToObj(exponent -> Int128.of(BigInteger.TEN.pow(exponent)))
            .toArray(Int128[]::new);

    private WideDecimals() {}

    /** The value with so many more zeros, or rounded if they are negative. */
    public static @Nullable Int128 shift(Int128 value, int zeros, RoundingMode mode) {
        if (zeros == 0) {
            return value;
        }
        if (Math.abs(zeros) > DecimalType.MAX_LONG_PRECISION) {
            return null;
        }
        long power = Decimals.powerOfTen(Math.abs(zeros));
        return zeros > 0 ? scale(value, power, 1, mode) : scale(value, 1, power, mode);
    }

    public static @Nullable Int128 add(Int128 a, Int128 b) {
        long low = a.low() + b.low();
        long high = a.high() + b.high() + carry(low, a.low());
        return ((a.high() ^ high) & (b.high() ^ high)) < 0 ? null : new Int128(high, low);
    }

    /** {@code value * factor / divisor}, rounded once as by {@link Decimals#divide}. The product has up to 192 bits. */
    public static @Nullable Int128 scale(Int128 value, long factor, long divisor, RoundingMode mode) {
        Int128 size = abs(value);
        long times = Math.abs(factor);
        long by = Math.abs(divisor);
        long low = size.low() * times;
        long fromLow = Math.unsignedMultiplyHigh(size.low(), times);
        long middle = size.high() * times + fromLow;
        long top = Math.unsignedMultiplyHigh(size.high(), times) + carry(middle, fromLow);
        if (by < 0 || Long.compareUnsigned(top, by) >= 0) {
            return null;
        }
        long quotientHigh = by == 1 ? middle : divide(top, middle, by);
        long quotientLow = by == 1 ? low : divide(middle - quotientHigh * by, low, by);
        if (quotientHigh < 0 || quotientHigh == Long.MAX_VALUE) {
            return null;
        }
        boolean negative = (value.high() ^ factor ^ divisor) < 0;
        long rounded =
                quotientLow + (Decimals.roundsAway(quotientLow, low - quotientLow * by, by, negative, mode) ? 1 : 0);
        Int128 result = new Int128(quotientHigh + carry(rounded, quotientLow), rounded);
        return negative ? Decimals.negate(result) : result;
    }

    /** The remainder by a divisor of up to 18 digits, with the sign of the dividend. */
    public static long remainder(Int128 value, long divisor) {
        Int128 size = abs(value);
        long by = Math.abs(divisor);
        long rest = size.low() - divide(Long.remainderUnsigned(size.high(), by), size.low(), by) * by;
        return value.high() < 0 ? -rest : rest;
    }

    /** The nearest double, or NaN if finding it takes more bits. */
    public static double toDouble(Int128 value, int scale) {
        if (scale > DecimalType.MAX_LONG_PRECISION) {
            return Double.NaN;
        }
        Int128 size = abs(value);
        long power = Decimals.powerOfTen(scale);
        int zerosOfSize = size.high() == 0
                ? Long.SIZE + Long.numberOfLeadingZeros(size.low())
                : Long.numberOfLeadingZeros(size.high());
        // This many more bits give a quotient of 61 or 62, of which the last can stand for any remainder.
        int shift = zerosOfSize - Long.numberOfLeadingZeros(power) - 3;
        Int128 quotient = shift < 0 || shift > 62 ? null : scale(size, 1L << shift, power, RoundingMode.FLOOR);
        if (quotient == null) {
            return Double.NaN;
        }
        long inexact = quotient.low() * power == size.low() << shift ? 0 : 1;
        return Math.copySign(Math.scalb((double) (quotient.low() | inexact), -shift), (double) value.high());
    }

    public static boolean hasAtMost(Int128 value, int digits) {
        Int128 size = abs(value);
        return size.high() >= 0 && size.compareTo(POWERS_OF_TEN[digits]) < 0;
    }

    private static Int128 abs(Int128 value) {
        long sign = value.high() >> 63;
        long low = (value.low() ^ sign) - sign;
        return new Int128((value.high() ^ sign) + (low == 0 ? -sign : 0), low);
    }

    private static long carry(long sum, long addend) {
        return Long.compareUnsigned(sum, addend) < 0 ? 1 : 0;
    }

    /** Long division of two unsigned words, in digits of 32 bits. The divisor is positive and above {@code high}. */
    private static long divide(long high, long low, long divisor) {
        if (high == 0) {
            return Long.divideUnsigned(low, divisor);
        }
        int shift = Long.numberOfLeadingZeros(divisor);
        long by = divisor << shift;
        long upper = high << shift | low >>> -shift;
        long lower = low << shift;
        long first = digit(upper, lower >>> Integer.SIZE, by);
        long rest = (upper << Integer.SIZE | lower >>> Integer.SIZE) - first * by;
        return first << Integer.SIZE | digit(rest, lower & HALF_WORD, by);
    }

    /** As the divisor's top bit is set, its upper half gives a guess that is at most 2 too large. */
    private static long digit(long upper, long next, long divisor) {
        long leading = divisor >>> Integer.SIZE;
        long guess = Long.divideUnsigned(upper, leading);
        long rest = upper - guess * leading;
        while (rest <= HALF_WORD
                && Long.compareUnsigned(guess * (divisor & HALF_WORD), rest << Integer.SIZE | next) > 0) {
            guess--;
            rest += leading;
        }
        return guess;
    }
}
