package dev.mullion.function.cast;

import static dev.mullion.function.kernel.FunctionConditions.CAST_OVERFLOW;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.time.interval.IntervalField;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** One row of the casts between intervals and numbers. A number counts the smallest field of the interval's type. */
final class IntervalConversions {
    private IntervalConversions() {}

    @Loop
    static long truncate(long length, @Fixed IntervalField end) {
        return end.truncate(length);
    }

    @Loop
    static long wholeUnits(long length, @Fixed IntervalField unit) {
        return length / unit.size();
    }

    @Loop
    static Int128 decimalSeconds(long micros) {
        return Int128.of(micros);
    }

    @Loop
    static long ofUnits(long count, @Fixed long unitSize, @Fixed DataType type) {
        try {
            return Math.multiplyExact(count, unitSize);
        } catch (ArithmeticException tooLarge) {
            throw overflow(count, type);
        }
    }

    @Loop
    static long ofDecimalUnits(Int128 unscaled, @Fixed int scale, @Fixed long unitSize, @Fixed DataType type) {
        BigDecimal count = unscaled.toDecimal(scale);
        try {
            return count.multiply(BigDecimal.valueOf(unitSize))
                    .setScale(0, RoundingMode.HALF_UP)
                    .longValueExact();
        } catch (ArithmeticException tooLarge) {
            throw overflow(count, type);
        }
    }

    /** Unlike a cast between integers, it never wraps around. */
    @Loop
    static int narrow(long value, @Fixed DataType type) {
        int narrowed =
                type == ScalarType.TINYINT ? (byte) value : type == ScalarType.SMALLINT ? (short) value : (int) value;
        if (narrowed != value) {
            throw overflow(value, type);
        }
        return narrowed;
    }

    static MullionException overflow(Number value, DataType type) {
        return CAST_OVERFLOW.error("%s is too large to cast to %s.", value, type.sql());
    }
}
