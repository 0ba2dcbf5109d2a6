package dev.mullion.formats.csv;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.text.Ascii;
import dev.mullion.formats.text.BadText;
import dev.mullion.formats.text.NumberText;
import dev.mullion.formats.text.TimeParser;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the values of one column. Text that is none raises {@link BadText}. */
final class ValueParser {
    private final @Nullable ScalarType scalar;
    private final int precision;
    private final int scale;
    private final @Nullable Numerals numerals;
    private final byte[] plain = new byte[Numerals.MAX_LENGTH];
    private final boolean inferred;
    private final Map<String, Double> words;
    private final TimeParser times;

    ValueParser(Column column, Zone zone) {
        scalar = column.type() instanceof ScalarType type ? type : null;
        precision = column.type() instanceof DecimalType decimal ? decimal.precision() : 0;
        scale = column.type() instanceof DecimalType decimal ? decimal.scale() : 0;
        numerals = column.numerals();
        inferred = column.inferred();
        words = column.words();
        times = new TimeParser(column.type(), column.pattern(), zone, inferred);
    }

    /** The value as a word; a double gives its bits. */
    long parse(byte[] text, int start, int end) {
        if (scalar == null) {
            return parseDecimal(text, start, end).low();
        }
        Double named = words.isEmpty() ? null : words.get(new Bytes(text, start, end).toString());
        if (named != null && (scalar == ScalarType.DOUBLE || scalar == ScalarType.FLOAT)) {
            return Double.doubleToRawLongBits(named);
        }
        return numerals == null
                ? parsePlain(scalar, text, start, end)
                : parsePlain(scalar, plain, 0, numerals.toPlain(text, start, end, plain));
    }

    private long parsePlain(ScalarType type, byte[] text, int start, int end) {
        return switch (type) {
            case BOOLEAN -> parseBoolean(text, start, end) ? 1 : 0;
            case TINYINT -> NumberText.within(parseWhole(text, start, end), Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SMALLINT -> NumberText.within(parseWhole(text, start, end), Short.MIN_VALUE, Short.MAX_VALUE);
            case INT -> NumberText.within(parseWhole(text, start, end), Integer.MIN_VALUE, Integer.MAX_VALUE);
            case BIGINT -> parseWhole(text, start, end);
            case FLOAT -> Double.doubleToRawLongBits(NumberText.parseFloat(text, start, end));
            case DOUBLE -> Double.doubleToRawLongBits(parseDouble(text, start, end));
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> {
                int first = inferred ? Ascii.trimStart(text, start, end) : start;
                long value = times.tryParse(text, first, inferred ? Ascii.trimEnd(text, first, end) : end);
                if (value == Micros.INVALID) {
                    throw BadText.MALFORMED;
                }
                yield value;
            }
            case NULL, STRING, BINARY, CALENDAR_INTERVAL, VARIANT -> throw new IllegalStateException(type.name());
        };
    }

    /** Like Spark, it also takes 1,234.50. */
    Int128 parseDecimal(byte[] text, int start, int end) {
        if (numerals != null) {
            return parsePlainDecimal(plain, 0, numerals.toPlain(text, start, end, plain));
        }
        try {
            return parsePlainDecimal(text, start, end);
        } catch (BadText e) {
            return parsePlainDecimal(plain, 0, inferred ? 0 : Numerals.POINT.toPlain(text, start, end, plain));
        }
    }

    private Int128 parsePlainDecimal(byte[] text, int start, int end) {
        if (inferred) {
            requireWhole(text, start, end);
        }
        return NumberText.parseWideDecimal(text, start, end, precision, scale);
    }

    static boolean isBoolean(byte[] text, int from, int to) {
        int start = Ascii.trimStart(text, from, to);
        int end = Ascii.trimEnd(text, start, to);
        return Ascii.isWord(text, start, end, "true") || Ascii.isWord(text, start, end, "false");
    }

    private boolean parseBoolean(byte[] text, int start, int end) {
        int first = Ascii.trimStart(text, start, end);
        // Spark takes no spaces around a declared one.
        if (!isBoolean(text, start, end) || (!inferred && (first > start || text[end - 1] <= ' '))) {
            throw BadText.MALFORMED;
        }
        return text[first] == 't' || text[first] == 'T';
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
        double value = NumberText.parseDouble(text, start, end);
        if (inferred && !(Double.isFinite(value) && NumberShape.isSurelyExact(text, start, end))) {
            NumberShape shape = NumberShape.of(text, start, end);
            if (shape == NumberShape.NONE || shape == NumberShape.LONG_WHOLE) {
                throw BadText.MALFORMED;
            }
        }
        return value;
    }
}
