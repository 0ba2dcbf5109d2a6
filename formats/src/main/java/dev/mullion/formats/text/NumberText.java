package dev.mullion.formats.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.mullion.columns.vector.Int128;

/**
 * Reads numbers from {@code text[start, end)} as Spark's casts do. White space around a number is ignored, nothing is
 * allocated, and text that is no such number raises {@link BadText}.
 */
public final class NumberText {
    /** So many digits always make an integer that a double holds exactly. */
    private static final int EXACT_DIGITS = 15;

    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private NumberText() {}

    public static int parseInt(byte[] text, int start, int end) {
        return (int) within(parseLong(text, start, end), Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** A sign, if any, and digits. */
    public static long parseLong(byte[] text, int start, int end) {
        int length = end - start;
        if (length > 0 && length <= Long.BYTES && start <= text.length - Long.BYTES) {
            long digits = DigitWords.at(text, start) << (Long.SIZE - Byte.SIZE * length);
            if (DigitWords.nonDigits(digits) == 0) {
                return DigitWords.valueOf(digits);
            }
        }
        if (length > Long.BYTES && length <= 2 * Long.BYTES) {
            long high = DigitWords.at(text, start) << (2 * Long.SIZE - Byte.SIZE * length);
            long low = DigitWords.at(text, end - Long.BYTES);
            if ((DigitWords.nonDigits(high) | DigitWords.nonDigits(low)) == 0) {
                return DigitWords.valueOf(high) * 100_000_000 + DigitWords.valueOf(low);
            }
        }
        return parseWhole(text, start, end, false);
    }

    /** As {@link #parseLong}, but a fraction may follow and is dropped: the cast when ANSI mode is off. */
    public static long parseTruncatedLong(byte[] text, int start, int end) {
        return parseWhole(text, start, end, true);
    }

    /** The value, if it lies in {@code [min, max]}. */
    public static long within(long value, long min, long max) {
        if (value < min || value > max) {
            throw BadText.OUT_OF_RANGE;
        }
        return value;
    }

    /** Java's forms (1.5, 1e3, 1d, 0x1p3), and inf, infinity and nan in any letter case. */
    public static double parseDouble(byte[] text, int start, int end) {
        int length = end - start;
        if (length > 1 && length <= Long.BYTES && start <= text.length - Long.BYTES) {
            long digits = DigitWords.at(text, start) << (Long.SIZE - Byte.SIZE * length);
            long others = DigitWords.nonDigits(digits);
            int point = Long.numberOfTrailingZeros(others) - 7;
            if (Long.bitCount(others) == 1 && (byte) (digits >>> point) == ('.' ^ '0')) {
                long whole = digits & ((1L << point) - 1);
                long fraction = digits & (-0x100L << point);
                return (double) DigitWords.valueOf(whole << Byte.SIZE | fraction) / POWERS_OF_TEN[7 - (point >> 3)];
            }
        }
        return parseLongerDouble(text, start, end);
    }

    /** The forms of {@link #parseDouble}, rounded once. */
    public static float parseFloat(byte[] text, int start, int end) {
        try {
            return (float) checkedWord(JavaFloatParser.parseFloat(text, start, end - start), text, start, end);
        } catch (NumberFormatException e) {
            return (float) parseSpecial(text, start, end);
        }
    }

    /** The unscaled value of a decimal of up to 38 digits, rounded half up to {@code scale}. Takes 1.5, .5 and 1e3. */
    public static Int128 parseWideDecimal(byte[] text, int start, int end, int precision, int scale) {
        return DecimalText.parse(text, start, end, precision, scale);
    }

    /** A quick look, which is false only for text that is no number of any type. */
    public static boolean mayBeNumber(byte[] text, int start, int end) {
        int first = afterSign(text, start, end);
        int to = Ascii.trimEnd(text, first, end);
        int at = skipNumeral(text, first, to, true);
        if (at == first) {
            return Ascii.isWord(text, at, to, "nan") || isInfinity(text, at, to);
        }
        return at == to || "eExXdDfF".indexOf(text[at]) >= 0;
    }

    /** A quick look, which is false only for text that {@link #parseLong} or {@link #parseTruncatedLong} refuses. */
    public static boolean mayBeWhole(byte[] text, int start, int end, boolean dropsFraction) {
        int first = afterSign(text, start, end);
        int to = Ascii.trimEnd(text, first, end);
        return first < to && skipNumeral(text, first, to, dropsFraction) == to;
    }

    private static int afterSign(byte[] text, int start, int end) {
        int at = Ascii.trimStart(text, start, end);
        return at < end && (text[at] == '-' || text[at] == '+') ? at + 1 : at;
    }

    private static int skipNumeral(byte[] text, int start, int end, boolean withFraction) {
        int at = Ascii.skipDigits(text, start, end);
        return withFraction && at < end && text[at] == '.' ? Ascii.skipDigits(text, at + 1, end) : at;
    }

    private static boolean isInfinity(byte[] text, int start, int end) {
        return Ascii.isWord(text, start, end, "inf") || Ascii.isWord(text, start, end, "infinity");
    }

    private static long parseWhole(byte[] text, int start, int end, boolean dropsFraction) {
        int at = Ascii.trimStart(text, start, end);
        int to = Ascii.trimEnd(text, at, end);
        boolean negative = at < to && text[at] == '-';
        if (negative || (at < to && text[at] == '+')) {
            at++;
        }
        if (at == to) {
            throw BadText.MALFORMED;
        }
        long negated = 0; // Only the negative side holds every magnitude.
        boolean overflow = false;
        for (; at < to && Ascii.isDigit(text[at]); at++) {
            overflow |= negated < Long.MIN_VALUE / 10;
            negated = negated * 10 - (text[at] - '0');
            overflow |= negated > 0;
        }
        if (dropsFraction && at < to && text[at] == '.') {
            do {
                at++;
            } while (at < to && Ascii.isDigit(text[at]));
        }
        if (at < to) {
            throw BadText.MALFORMED;
        }
        if (overflow || (!negative && negated == Long.MIN_VALUE)) {
            throw BadText.OUT_OF_RANGE;
        }
        return negative ? negated : -negated;
    }

    /** Dividing two exact doubles rounds once, so short decimals need no more than that. */
    private static double parseLongerDouble(byte[] text, int start, int end) {
        boolean negative = start < end && text[start] == '-';
        int first = negative ? start + 1 : start;
        if (end - first > EXACT_DIGITS) {
            return parseAnyDouble(text, start, end);
        }
        long digits = 0;
        int point = -1;
        for (int at = first; at < end; at++) {
            if (Ascii.isDigit(text[at])) {
                digits = digits * 10 + (text[at] - '0');
            } else if (text[at] == '.' && point < 0) {
                point = at;
            } else {
                return parseAnyDouble(text, start, end);
            }
        }
        if (end - first == (point < 0 ? 0 : 1)) {
            throw BadText.MALFORMED;
        }
        double magnitude = (double) digits / POWERS_OF_TEN[point < 0 ? 0 : end - point - 1];
        return negative ? -magnitude : magnitude;
    }

    private static double parseAnyDouble(byte[] text, int start, int end) {
        try {
            return checkedWord(JavaDoubleParser.parseDouble(text, start, end - start), text, start, end);
        } catch (NumberFormatException e) {
            return parseSpecial(text, start, end);
        }
    }

    /** The library takes NaN and Infinity also after an exponent without a number, as in e3NaN. */
    private static double checkedWord(double parsed, byte[] text, int start, int end) {
        if (Double.isFinite(parsed)) {
            return parsed;
        }
        byte first = text[afterSign(text, start, end)];
        byte last = text[Ascii.trimEnd(text, start, end) - 1];
        if ((last == 'N' && first != 'N') || (last == 'y' && first != 'I')) {
            throw BadText.MALFORMED;
        }
        return parsed;
    }

    private static double parseSpecial(byte[] text, int start, int end) {
        int from = Ascii.trimStart(text, start, end);
        int to = Ascii.trimEnd(text, from, end);
        if (Ascii.isWord(text, from, to, "nan")) {
            return Double.NaN;
        }
        boolean negative = from < to && text[from] == '-';
        int word = negative || (from < to && text[from] == '+') ? from + 1 : from;
        if (isInfinity(text, word, to)) {
            return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        throw BadText.MALFORMED;
    }
}
