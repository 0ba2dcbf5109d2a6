package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.function.kernel.FunctionConditions.CAST_OVERFLOW;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Screened;

/** The casts among booleans, integers and floating-point numbers. */
final class NumberCasts {
    private NumberCasts() {}

    static Expression convert(Expression value, DataType type, Conversion conversion) {
        DataType from = value.type();
        if (from == BOOLEAN) {
            return type.layout() == Layout.INT
                    ? Conversion.total(value, type, NumberCastsLoops.booleanToInt())
                    : convert(Conversion.total(value, INT, NumberCastsLoops.booleanToInt()), type, conversion);
        }
        if (!from.isIntegral()) {
            return fromFloating(value, type, conversion);
        }
        boolean isLong = from == BIGINT;
        if (type == BOOLEAN) {
            return Conversion.total(
                    value, type, isLong ? NumberCastsLoops.longToBoolean() : NumberCastsLoops.intToBoolean());
        }
        if (type == DOUBLE) {
            return Conversion.total(
                    value, type, isLong ? NumberCastsLoops.longToDouble() : NumberCastsLoops.intToDouble());
        }
        if (type == FLOAT) {
            return Conversion.total(asLong(value), type, NumberCastsLoops.longToFloat());
        }
        if (type == BIGINT) {
            return asLong(value);
        }
        int bits = Integers.bits(type);
        if (bits >= Integers.bits(from)) {
            return Conversion.unchanged(value, type);
        }
        return conversion.ansi()
                ? conversion.partial(
                        asLong(value),
                        type,
                        new Screened(NumberCastsLoops.fits(bits), NumberCastsLoops.narrow(bits, type)))
                : Conversion.total(asLong(value), type, NumberCastsLoops.wrap(bits));
    }

    /** An integer as a BIGINT. */
    static Expression asLong(Expression value) {
        return value.type() == BIGINT ? value : Conversion.total(value, BIGINT, NumberCastsLoops.intToLong());
    }

    static Expression toBinary(Expression value) {
        return Conversion.total(asLong(value), BINARY, NumberCastsLoops.bigEndian(Integers.bits(value.type())));
    }

    static MullionException overflow(Object value, DataType type) {
        return CAST_OVERFLOW
                .error("The value %s does not fit in %s.", value, type.sql())
                .hint(FromText.HINT);
    }

    private static Expression fromFloating(Expression value, DataType type, Conversion conversion) {
        if (type == DOUBLE) {
            return Conversion.unchanged(value, type);
        }
        if (type == FLOAT || type == BOOLEAN) {
            return Conversion.total(
                    value, type, type == FLOAT ? NumberCastsLoops.doubleToFloat() : NumberCastsLoops.doubleToBoolean());
        }
        int bits = Integers.bits(type);
        if (conversion.ansi()) {
            return conversion.partial(
                    value,
                    type,
                    type == BIGINT ? NumberCastsLoops.doubleToLong() : NumberCastsLoops.doubleToInt(bits, type));
        }
        return Conversion.total(
                value, type, type == BIGINT ? NumberCastsLoops.clampToLong() : NumberCastsLoops.clampToInt(bits));
    }

    @Loop
    static int booleanToInt(boolean value) {
        return value ? 1 : 0;
    }

    @Loop
    static boolean intToBoolean(int value) {
        return value != 0;
    }

    @Loop
    static boolean longToBoolean(long value) {
        return value != 0;
    }

    @Loop
    static boolean doubleToBoolean(double value) {
        return value != 0;
    }

    @Loop
    static long intToLong(int value) {
        return value;
    }

    @Loop
    static double intToDouble(int value) {
        return value;
    }

    @Loop
    static double longToDouble(long value) {
        return (double) value;
    }

    @Loop
    static float longToFloat(long value) {
        return (float) value;
    }

    @Loop
    static float doubleToFloat(double value) {
        return (float) value;
    }

    @Loop
    static boolean fits(long value, @Fixed int bits) {
        return Integers.fits(value, bits);
    }

    @Loop
    static int narrow(long value, @Fixed int bits, @Fixed DataType type) {
        if (!Integers.fits(value, bits)) {
            throw overflow(value, type);
        }
        return (int) value;
    }

    @Loop
    static int wrap(long value, @Fixed int bits) {
        return (int) Integers.wrap(value, bits);
    }

    /** Spark takes 2^63 too, since the greatest long rounds to it. */
    @Loop
    static long doubleToLong(double value) {
        if (Math.abs(value) <= 0x1p63) {
            return (long) value;
        }
        throw overflow(value, BIGINT);
    }

    @Loop
    static int doubleToInt(double value, @Fixed int bits, @Fixed DataType type) {
        if (Double.isNaN(value) || !Integers.fits((long) value, bits)) {
            throw overflow(value, type);
        }
        return (int) value;
    }

    @Loop
    static long clampToLong(double value) {
        return (long) value;
    }

    /** Only the step to an int clamps. From there to a narrower type the value wraps. */
    @Loop
    static int clampToInt(double value, @Fixed int bits) {
        return wrap((int) value, bits);
    }

    @Loop
    static void bigEndian(long value, @Fixed int bits, BytesBuilder out) {
        for (int shift = bits - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            out.append((byte) (value >> shift));
        }
    }
}
