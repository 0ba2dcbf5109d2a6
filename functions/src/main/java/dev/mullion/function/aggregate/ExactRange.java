package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import java.math.BigInteger;

/**
 * The stored values that a BIGINT, a decimal or an interval type can hold.
 *
 * @param wideLimit what the size of a value that does not fit a long must stay below
 */
record ExactRange(long min, long max, BigInteger wideLimit) {
    static ExactRange of(DataType type) {
        if (type instanceof DecimalType decimal) {
            BigInteger limit = BigInteger.TEN.pow(decimal.precision());
            if (decimal.layout() == Layout.LONG) {
                return new ExactRange(1 - limit.longValue(), limit.longValue() - 1, BigInteger.ZERO);
            }
            return new ExactRange(Long.MIN_VALUE, Long.MAX_VALUE, limit);
        }
        return type.layout() == Layout.INT
                ? new ExactRange(Integer.MIN_VALUE, Integer.MAX_VALUE, BigInteger.ZERO)
                : new ExactRange(Long.MIN_VALUE, Long.MAX_VALUE, BigInteger.ZERO);
    }

    boolean holds(long value) {
        return value >= min && value <= max;
    }

    boolean holds(BigInteger value) {
        return value.bitLength() < Long.SIZE
                ? holds(value.longValue())
                : value.abs().compareTo(wideLimit) < 0;
    }

    boolean holds(ExactTotals totals, int group) {
        return totals.fitsLong(group) ? holds(totals.low(group)) : holds(totals.get(group));
    }
}
