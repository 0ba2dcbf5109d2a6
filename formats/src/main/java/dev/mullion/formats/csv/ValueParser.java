package dev.mullion.formats.csv;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.text.Ascii;
import dev.mullion.formats.text.BadText;
import dev.mullion.formats.text.NumberText;
import dev.mullion.formats.text.TimeParser;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import org.jspecify.annotations.Nullable;

/** Reads the values of one column. Text that is none raises {@link BadText}. */
final class ValueParser {
    private final @Nullable ScalarType scalar;
    private final int precision;
    private final int scale;
    private final @Nullable Numerals numerals;
    private final byte[] plain = new byte[Numerals.MAX_LENGTH];
    private final boolean inferred;
    private final TimeParser times;

    ValueParser(Column column, Zone zone) {
        scalar = column.type() instanceof ScalarType type ? type : null;
        precision = column.type() instanceof DecimalType decimal ? decimal.precision() : 0;
        scale = column.type() instanceof DecimalType decimal ? decimal.scale() : 0;
        numerals = column.numerals();
        inferred = column.inferred();
        times = new TimeParser(column.type(), column.pattern(), zone, inferred);
    }

    /** The value as a word; a double gives its bits. */
    long parse(byte[] text, int start, int end) {
        if (scalar == null) {
            return parseDecimal(text, start, end).low();
        }
        return switch (scalar) {
            case BOOLEAN -> parseBoolean(text, start, end) ? 1 : 0;
            case TINYINT -> NumberText.within(parseWhole(text, start, end), Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SMALLINT -> NumberText.within(parseWhole(text, start, end), Short.MIN_VALUE, Short.MAX_VALUE);
            case INT -> NumberText.within(parseWhole(text, start, end), Integer.MIN_VALUE, Integer.MAX_VALUE);
            case BIGINT -> parseWhole(text, start, end);
            case FLOAT -> Double.doubleToRawLongBits(NumberText.parseFloat(text, start, end));
            case DOUBLE -> Double.doubleToRawLongBits(parseDouble(text, start, end));
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> {
                long value = tryParseTime(text, start, end);
                if (value == Micros.INVALID) {
                    throw BadText.MALFORMED;
                }
                yield value;
            }
            case NULL, STRING, BINARY, CALENDAR_INTERVAL -> throw new IllegalStateException(scalar.name());
        };
    }

    /** Like Spark, it also takes 1,234.50. */
    Int128 parseDecimal(byte[] text, int start, int end) {
        if (inferred) {
            requireWhole(text, start, end);
        }
        try {
            return NumberText.parseWideDecimal(text, start, end, precision, scale);
        } catch (BadText e) {
            return NumberText.parseWideDecimal(
                    plain, 0, Numerals.POINT.toPlain(text, start, end, plain), precision, scale);
        }
    }

    /** The date or timestamp, or {@link Micros#INVALID}. */
    long tryParseTime(byte[] text, int start, int end) {
        return times.tryParse(text, start, end);
    }

    static boolean isBoolean(byte[] text, int start, int end) {
        return Ascii.isWord(text, start, end, "true") || Ascii.isWord(text, start, end, "false");
    }

    private static boolean parseBoolean(byte[] text, int start, int end) {
        if (!isBoolean(text, start, end)) {
            throw BadText.MALFORMED;
        }
        return end - start == "true".length();
    }

    private long parseWhole(byte[] text, int start, int end) {
        if (inferred && text[start] <= '0') {
            requireWhole(text, start, end);
        }
        return NumberText.parseLong(text, start, end);
    }

    private static void requireWhole(byte[] text, int start, int end) {
        NumberShape shape = NumberShape.of(text, start, end);
        if (shape != NumberShape.WHOLE && shape != NumberShape.LONG_WHOLE) {
            throw BadText.MALFORMED;
        }
    }

    private double parseDouble(byte[] text, int start, int end) {
        return numerals == null
                ? parsePlainDouble(text, start, end)
                : parsePlainDouble(plain, 0, numerals.toPlain(text, start, end, plain));
    }

    private double parsePlainDouble(byte[] text, int start, int end) {
        if (inferred) {
            NumberShape shape = NumberShape.of(text, start, end);
            if (shape == NumberShape.NONE || shape == NumberShape.LONG_WHOLE) {
                throw BadText.MALFORMED;
            }
        }
        return NumberText.parseDouble(text, start, end);
    }
}
