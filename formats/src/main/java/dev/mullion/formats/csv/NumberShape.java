package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.text.Ascii;
import dev.mullion.formats.text.NumberText;
import java.util.Set;

/** Whether a text is a number that nothing is lost from by storing it as one. 007 and +4930123456 are not. */
enum NumberShape {
    NONE,
    WHOLE,
    /** More digits than a double keeps. */
    LONG_WHOLE,
    FRACTION;

    private static final int EXACT_DIGITS = 15;
    private static final int PHONE_DIGITS = 7;
    private static final int MAX_EXPONENT = 308;
    private static final Set<String> WORDS = Set.of("NaN", "Inf", "-Inf", "inf", "-inf", "Infinity", "-Infinity");

    static NumberShape of(byte[] text, int from, int to) {
        int start = Ascii.trimStart(text, from, to);
        int end = Ascii.trimEnd(text, start, to);
        int first = start < end && (text[start] == '-' || text[start] == '+') ? start + 1 : start;
        int mark = Ascii.skipDigits(text, first, end);
        int digits = mark - first;
        if (digits > 1 && text[first] == '0') {
            return NONE;
        }
        if (mark == end) {
            boolean phone = digits >= PHONE_DIGITS && text[start] == '+';
            return digits == 0 || phone ? NONE : digits > EXACT_DIGITS ? LONG_WHOLE : WHOLE;
        }
        int last = text[mark] == '.' ? Ascii.skipDigits(text, mark + 1, end) : mark;
        if (digits == 0 && last <= mark + 1) {
            return WORDS.contains(new Bytes(text, start, end).toString()) ? FRACTION : NONE;
        }
        return last == end || isExponent(text, last, end) ? FRACTION : NONE;
    }

    /** Whether text that is a finite double has the shape WHOLE or FRACTION, as far as its ends show. */
    static boolean isSurelyExact(byte[] text, int start, int end) {
        return Ascii.isDigit(text[end - 1])
                && ((end - start > 1 && text[start + 1] == '.') || (text[start] > '0' && end - start <= EXACT_DIGITS));
    }

    private static boolean isExponent(byte[] text, int start, int end) {
        int first = start + 1 < end && (text[start + 1] == '-' || text[start + 1] == '+') ? start + 2 : start + 1;
        if ((text[start] != 'e' && text[start] != 'E') || first == end || Ascii.skipDigits(text, first, end) < end) {
            return false;
        }
        return end - first <= 3 && NumberText.parseInt(text, start + 1, end) <= MAX_EXPONENT;
    }
}
