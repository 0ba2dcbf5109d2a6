package dev.mullion.function.cast;

import static dev.mullion.columns.error.Condition.CAST_INVALID_INPUT;
import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.text.BadText;
import dev.mullion.formats.text.BooleanText;
import dev.mullion.formats.text.NumberText;
import dev.mullion.function.decimal.Decimals;
import dev.mullion.function.decimal.Widened;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Screened;

/** The casts from a string to a boolean or a number. */
final class FromText {
    static final String HINT = "try_cast gives NULL for such a value.";

    private static final Condition TOO_MANY_DIGITS = new Condition("NUMERIC_OUT_OF_SUPPORTED_RANGE", "22003");
    private static final int SHOWN_BYTES = 100;

    private FromText() {}

    static Expression convert(Expression value, DataType type, Conversion conversion) {
        return conversion.partial(value, type, kernel(type, conversion.ansi()));
    }

    private static Kernel kernel(DataType type, boolean ansi) {
        if (type instanceof DecimalType decimal) {
            return new Widened(
                    new Screened(FromTextLoops.mayBeNumber(), FromTextLoops.toDecimal(decimal)), type.layout());
        }
        if (type.isIntegral()) {
            return new Screened(
                    FromTextLoops.mayBeWhole(ansi),
                    type == BIGINT
                            ? FromTextLoops.toLong(ansi, type)
                            : FromTextLoops.toInt(ansi, Integers.bits(type), type));
        }
        if (type == BOOLEAN) {
            return new Screened(FromTextLoops.isBoolean(), FromTextLoops.toBoolean());
        }
        return new Screened(
                FromTextLoops.mayBeNumber(), type == FLOAT ? FromTextLoops.toFloat() : FromTextLoops.toDouble());
    }

    @Loop
    static boolean mayBeNumber(Bytes text) {
        return NumberText.mayBeNumber(text.array(), text.start(), text.end());
    }

    @Loop
    static boolean mayBeWhole(Bytes text, @Fixed boolean ansi) {
        return NumberText.mayBeWhole(text.array(), text.start(), text.end(), !ansi);
    }

    @Loop
    static boolean isBoolean(Bytes text) {
        return BooleanText.tryParse(text.array(), text.start(), text.end()) != null;
    }

    @Loop
    static boolean toBoolean(Bytes text) {
        try {
            return BooleanText.parse(text.array(), text.start(), text.end());
        } catch (BadText e) {
            throw invalid(text, BOOLEAN);
        }
    }

    @Loop
    static long toLong(Bytes text, @Fixed boolean ansi, @Fixed DataType type) {
        try {
            return ansi
                    ? NumberText.parseLong(text.array(), text.start(), text.end())
                    : NumberText.parseTruncatedLong(text.array(), text.start(), text.end());
        } catch (BadText e) {
            throw invalid(text, type);
        }
    }

    @Loop
    static int toInt(Bytes text, @Fixed boolean ansi, @Fixed int bits, @Fixed DataType type) {
        long value = toLong(text, ansi, type);
        if (!Integers.fits(value, bits)) {
            throw invalid(text, type);
        }
        return (int) value;
    }

    @Loop
    static float toFloat(Bytes text) {
        try {
            return NumberText.parseFloat(text.array(), text.start(), text.end());
        } catch (BadText e) {
            throw invalid(text, FLOAT);
        }
    }

    @Loop
    static double toDouble(Bytes text) {
        try {
            return NumberText.parseDouble(text.array(), text.start(), text.end());
        } catch (BadText e) {
            throw invalid(text, DOUBLE);
        }
    }

    @Loop
    static Int128 toDecimal(Bytes text, @Fixed DecimalType type) {
        try {
            return NumberText.parseWideDecimal(text.array(), text.start(), text.end(), type.precision(), type.scale());
        } catch (BadText e) {
            if (!e.isOutOfRange()) {
                throw invalid(text, type);
            }
            throw (fitsSomeDecimal(text) ? Decimals.OUT_OF_RANGE : TOO_MANY_DIGITS)
                    .error("The value %s is too large for %s.", shown(text), type.sql())
                    .hint(HINT);
        }
    }

    private static boolean fitsSomeDecimal(Bytes text) {
        try {
            NumberText.parseWideDecimal(text.array(), text.start(), text.end(), DecimalType.MAX_PRECISION, 0);
            return true;
        } catch (BadText e) {
            return false;
        }
    }

    /** Built without a format, since a column may have many such values that only become null. */
    private static MullionException invalid(Bytes text, DataType type) {
        return new MullionException(
                        CAST_INVALID_INPUT, "The string '" + shown(text) + "' is not a valid " + type.sql() + ".")
                .hint(HINT);
    }

    private static String shown(Bytes text) {
        return text.length() <= SHOWN_BYTES
                ? text.toString()
                : new Bytes(text.array(), text.start(), text.start() + SHOWN_BYTES) + "...";
    }
}
