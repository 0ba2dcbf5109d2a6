package dev.mullion.columns.vector;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** A signed 128-bit integer: the unscaled value of a wide decimal, or the bits of a calendar interval. */
public record Int128(long high, long low) implements Comparable<Int128>, Serializable {
    public static Int128 of(long value) {
        return new Int128(value >> 63, value);
    }

    /** The low 128 bits of {@code value}. */
    public static Int128 of(BigInteger value) {
        return new Int128(value.shiftRight(64).longValue(), value.longValue());
    }

    public boolean fitsLong() {
        return high == low >> 63;
    }

    /** The nearest long. */
    public long saturated() {
        return fitsLong() ? low : (high >> 63) ^ Long.MAX_VALUE;
    }

    public BigInteger toBigInteger() {
        return fitsLong()
                ? BigInteger.valueOf(low)
                : new BigInteger(
                        ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }

    public BigDecimal toDecimal(int scale) {
        return fitsLong() ? BigDecimal.valueOf(low, scale) : new BigDecimal(toBigInteger(), scale);
    }

    @Override
    public int compareTo(Int128 other) {
        return high != other.high ? Long.compare(high, other.high) : Long.compareUnsigned(low, other.low);
    }
}
