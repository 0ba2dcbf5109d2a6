package dev.mullion.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.text.Ascii;
import dev.mullion.formats.text.BadText;
import dev.mullion.formats.text.BooleanText;
import dev.mullion.formats.text.NumberText;
import dev.mullion.formats.text.SqlIntervals;
import dev.mullion.formats.text.TimeParser;
import dev.mullion.time.Micros;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads the scalars of one column of a fixed width. A value that is not of the type raises {@link BadText}. */
final class WordParser {
    /** Whole numbers of up to this many digits are exact as doubles. */
    static final int EXACT_DIGITS = 15;

    private final DataType type;
    private final @Nullable ScalarType scalar;
    private final JsonRules rules;
    private final TimeParser times;
    private final boolean takesDayNumbers;

    WordParser(DataType type, JsonRules rules, FormatOptions options) {
        this.type = type;
        this.rules = rules;
        scalar = type instanceof ScalarType known ? known : null;
        times = new TimeParser(type, options.patternFor(type), options.zone(), rules == JsonRules.INFERRED);
        takesDayNumbers = type == ScalarType.DATE && rules == JsonRules.FUNCTION && options.patternFor(type) == null;
    }

    /** The value as a word; a double gives its bits. */
    long parse(int kind, byte[] text, int start, int end) {
        if (scalar == null) {
            require(kind == Tape.STRING);
            return SqlIntervals.parse(new String(text, start, end - start, UTF_8), type);
        }
        return switch (scalar) {
            case BOOLEAN -> parseBoolean(kind, text, start, end) ? 1 : 0;
            // Spark's function takes 128 to 255 as the bytes with those bits.
            case TINYINT ->
                (byte) NumberText.within(
                        parseWhole(kind, text, start, end),
                        Byte.MIN_VALUE,
                        rules == JsonRules.FUNCTION ? 0xFF : Byte.MAX_VALUE);
            case SMALLINT -> NumberText.within(parseWhole(kind, text, start, end), Short.MIN_VALUE, Short.MAX_VALUE);
            case INT -> NumberText.within(parseWhole(kind, text, start, end), Integer.MIN_VALUE, Integer.MAX_VALUE);
            case BIGINT -> parseWhole(kind, text, start, end);
            case FLOAT, DOUBLE -> Double.doubleToRawLongBits(parseFloating(kind, text, start, end));
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> parseTime(kind, text, start, end);
            case NULL, STRING, BINARY, CALENDAR_INTERVAL, VARIANT -> throw BadText.MALFORMED;
        };
    }

    /** Like Spark, it also takes "1,234.50". */
    Int128 parseDecimal(Tape tape, int token, DecimalType decimal) {
        int kind = tape.kind(token);
        require(kind == Tape.WHOLE || kind == Tape.FRACTION || kind == Tape.STRING);
        Bytes text = kind == Tape.STRING ? Bytes.of(tape.bytes(token).toString().replace(",", "")) : tape.bytes(token);
        require(Ascii.trimStart(text.array(), text.start(), text.end()) == text.start()
                && Ascii.trimEnd(text.array(), text.start(), text.end()) == text.end());
        Int128 value = NumberText.parseWideDecimal(
                text.array(), text.start(), text.end(), decimal.precision(), decimal.scale());
        if (rules == JsonRules.INFERRED && kind != Tape.WHOLE) {
            require(kind == Tape.FRACTION
                    && value.toDecimal(decimal.scale()).compareTo(new BigDecimal(text.toString())) == 0);
        }
        return value;
    }

    static int digits(byte[] text, int start, int end) {
        return end - start - (text[start] == '-' ? 1 : 0);
    }

    private boolean parseBoolean(int kind, byte[] text, int start, int end) {
        if (kind == Tape.BOOLEAN) {
            return text[start] == 't';
        }
        require(kind == Tape.STRING && rules.isFlink());
        return BooleanText.parse(text, start, end);
    }

    private long parseWhole(int kind, byte[] text, int start, int end) {
        require(kind == Tape.WHOLE || (kind == Tape.STRING && rules.isFlink()));
        return NumberText.parseLong(text, start, end);
    }

    private double parseFloating(int kind, byte[] text, int start, int end) {
        if (kind == Tape.STRING && !rules.isFlink()) {
            return switch (new String(text, start, end - start, UTF_8)) {
                case "NaN" -> Double.NaN;
                case "+INF", "+Infinity", "Infinity" -> Double.POSITIVE_INFINITY;
                case "-INF", "-Infinity" -> Double.NEGATIVE_INFINITY;
                default -> throw BadText.MALFORMED;
            };
        }
        require(
                kind == Tape.WHOLE
                        ? rules != JsonRules.INFERRED || digits(text, start, end) <= EXACT_DIGITS
                        : kind == Tape.FRACTION || kind == Tape.STRING);
        double value = scalar == ScalarType.FLOAT
                ? NumberText.parseFloat(text, start, end)
                : NumberText.parseDouble(text, start, end);
        // The whole number -0 is zero.
        return kind == Tape.WHOLE ? value + 0.0 : value;
    }

    private long parseTime(int kind, byte[] text, int start, int end) {
        if (kind == Tape.WHOLE && scalar == ScalarType.TIMESTAMP && rules != JsonRules.INFERRED && !rules.isFlink()) {
            long most = Long.MAX_VALUE / Micros.PER_SECOND;
            return NumberText.within(NumberText.parseLong(text, start, end), -most, most) * Micros.PER_SECOND;
        }
        require(kind == Tape.STRING);
        long value = times.tryParse(text, start, end);
        if (value == Micros.INVALID && takesDayNumbers) {
            // Spark once wrote dates as their number of days, and still reads that.
            return NumberText.parseInt(text, start, end);
        }
        require(value != Micros.INVALID);
        return value;
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw BadText.MALFORMED;
        }
    }
}
