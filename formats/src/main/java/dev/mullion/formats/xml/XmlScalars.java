package dev.mullion.formats.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.text.BadText;
import dev.mullion.formats.text.NumberText;
import dev.mullion.formats.text.TimeParser;
import dev.mullion.time.Micros;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the text of an element or an attribute as a value, on one thread. */
final class XmlScalars {
    private final Map<DataType, TimeParser> times = new HashMap<>();

    XmlScalars(FormatOptions options) {
        for (DataType type : List.of(ScalarType.DATE, ScalarType.TIMESTAMP, ScalarType.TIMESTAMP_NTZ)) {
            times.put(type, new TimeParser(type, options.patternFor(type), options.zone(), true));
        }
    }

    /** The value boxed as {@link Values} does. A text that is no value of the type raises {@link BadText}. */
    Object parse(String written, DataType type) {
        if (type == ScalarType.STRING) {
            return written;
        }
        boolean mayBeGrouped = type.isNumeric() && !type.isIntegral();
        byte[] text = (mayBeGrouped ? written.replace(",", "") : written).getBytes(UTF_8);
        if (type instanceof DecimalType(int precision, int scale)) {
            return NumberText.parseWideDecimal(text, 0, text.length, precision, scale)
                    .toDecimal(scale);
        }
        if (!(type instanceof ScalarType scalar)) {
            throw BadText.MALFORMED;
        }
        return switch (scalar) {
            case BOOLEAN -> truth(written);
            case TINYINT ->
                (int) NumberText.within(NumberText.parseLong(text, 0, text.length), Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SMALLINT ->
                (int) NumberText.within(NumberText.parseLong(text, 0, text.length), Short.MIN_VALUE, Short.MAX_VALUE);
            case INT -> NumberText.parseInt(text, 0, text.length);
            case BIGINT -> NumberText.parseLong(text, 0, text.length);
            case FLOAT -> (double) NumberText.parseFloat(spelledAsJava(written, text), 0, text.length);
            case DOUBLE -> NumberText.parseDouble(spelledAsJava(written, text), 0, text.length);
            case DATE -> (int) time(text, type);
            case TIMESTAMP, TIMESTAMP_NTZ -> time(text, type);
            case NULL, STRING, BINARY, CALENDAR_INTERVAL, VARIANT -> throw BadText.MALFORMED;
        };
    }

    private static boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw BadText.MALFORMED;
        };
    }

    /** A cast would also take inf and nan. */
    private static byte[] spelledAsJava(String written, byte[] text) {
        boolean isWord = text.length > 1
                && Character.isLetter(text[text.length - 1])
                && Character.isLetter(text[text.length - 2]);
        if (isWord && !written.endsWith("Infinity") && !written.equals("NaN")) {
            throw BadText.MALFORMED;
        }
        return text;
    }

    private long time(byte[] text, DataType type) {
        long time = requireNonNull(times.get(type)).tryParse(text, 0, text.length);
        if (time == Micros.INVALID) {
            throw BadText.MALFORMED;
        }
        return time;
    }
}
