package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.SMALLINT;
import static dev.mullion.columns.type.ScalarType.TINYINT;

import dev.mullion.columns.type.DataType;

/** The widths of the integral types. TINYINT and SMALLINT are stored as ints, so their ranges need keeping. */
public final class Integers {
    private Integers() {}

    public static int bits(DataType type) {
        if (type == TINYINT || type == SMALLINT) {
            return type == TINYINT ? Byte.SIZE : Short.SIZE;
        }
        return type == INT ? Integer.SIZE : Long.SIZE;
    }

    /** The signed value of the low {@code bits} bits. */
    public static long wrap(long value, int bits) {
        return value << -bits >> -bits;
    }

    public static boolean fits(long value, int bits) {
        return wrap(value, bits) == value;
    }
}
