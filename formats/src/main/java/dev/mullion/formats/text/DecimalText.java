package dev.mullion.formats.text;

import dev.mullion.columns.vector.Int128;

/** Reads a decimal straight into its unscaled value, in time that is linear in the text whatever its exponent. */
final class DecimalText {
    /** Far beyond the length of any text, so that a longer exponent can stop counting here. */
    private static final long MAX_EXPONENT = 1L << 40;

    private DecimalText() {}

    static Int128 parse(byte[] text, int start, int end, int precision, int scale) {
        int first = Ascii.trimStart(text, start, end);
        int to = Ascii.trimEnd(text, first, end);
        boolean negative = first < to && text[first] == '-';
        if (negative || (first < to && text[first] == '+')) {
            first++;
        }
        int point = Ascii.skipDigits(text, first, to);
        boolean hasPoint = point < to && text[point] == '.';
        int last = hasPoint ? Ascii.skipDigits(text, point + 1, to) : point;
        if (last - first == (hasPoint ? 1 : 0)) {
            throw BadText.MALFORMED;
        }

        // The digits that are left to take before the place where the value is rounded.
        long wanted = (long) point - first + scale + (last == to ? 0 : exponent(text, last, to));
        long high = 0;
        long low = 0;
        int significant = 0;
        boolean allNines = true;
        int at = first;
        for (; wanted > 0 && (at < last || significant > 0); wanted--, at++) {
            at += at == point ? 1 : 0;
            int digit = at < last ? text[at] - '0' : 0;
            if (significant > 0 || digit > 0) {
                if (++significant > precision) {
                    throw BadText.OUT_OF_RANGE;
                }
                allNines &= digit == 9;
                high = high * 10 + Math.unsignedMultiplyHigh(low, 10);
                low = low * 10 + digit;
                high += Long.compareUnsigned(low, digit) < 0 ? 1 : 0;
            }
        }
        at += at == point ? 1 : 0;
        if (wanted == 0 && at < last && text[at] >= '5') {
            if (allNines && significant == precision) {
                throw BadText.OUT_OF_RANGE;
            }
            high += ++low == 0 ? 1 : 0;
        }
        if (negative) {
            high = low == 0 ? -high : ~high;
            low = -low;
        }
        return new Int128(high, low);
    }

    private static long exponent(byte[] text, int start, int end) {
        int at = start + 1;
        boolean negative = at < end && text[at] == '-';
        if (negative || (at < end && text[at] == '+')) {
            at++;
        }
        if ((text[start] != 'e' && text[start] != 'E') || at == end || Ascii.skipDigits(text, at, end) < end) {
            throw BadText.MALFORMED;
        }
        long exponent = 0;
        for (; at < end; at++) {
            exponent = Math.min(MAX_EXPONENT, exponent * 10 + (text[at] - '0'));
        }
        return negative ? -exponent : exponent;
    }
}
