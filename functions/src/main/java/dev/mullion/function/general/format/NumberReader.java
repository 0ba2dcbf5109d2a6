package dev.mullion.function.general.format;

import static dev.mullion.formats.lines.TextErrors.shown;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.text.Ascii;
import dev.mullion.function.decimal.Decimals;
import dev.mullion.function.general.format.NumberPattern.Sign;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;

/** Reads one decimal in a {@link NumberPattern}. White space among the digits is skipped. */
final class NumberReader {
    private final Bytes text;
    private final NumberPattern pattern;
    private int position;
    private long high;
    private long low;

    private NumberReader(Bytes text, NumberPattern pattern) {
        this.text = text;
        this.pattern = pattern;
        position = text.start();
    }

    /** The unscaled value, at the pattern's scale. */
    @Loop
    static Int128 read(Bytes text, @Fixed NumberPattern pattern) {
        return new NumberReader(text, pattern).number();
    }

    private Int128 number() {
        boolean bracketed = pattern.after() == Sign.BRACKETS && take('<');
        boolean negative = bracketed ^ takeMinus(pattern.before());
        require(!pattern.dollar() || take('$'));
        int wholeStart = position;
        int wholeDigits = pattern.whole().isEmpty() ? 0 : takeDigits(true);
        requireGroups(wholeStart);
        int places = pattern.point() && take('.') ? takeDigits(false) : 0;
        negative ^= takeMinus(pattern.after());
        require(!bracketed || take('>'));
        require(position == text.end() && wholeDigits + places > 0 && places <= pattern.scale());
        for (; places < pattern.scale(); places++) {
            addDigit(0);
        }
        Int128 value = new Int128(high, low);
        return negative ? Decimals.negate(value) : value;
    }

    /** Takes a sign if the pattern allows it, and tells whether it was a minus. */
    private boolean takeMinus(Sign sign) {
        return sign == Sign.PLUS_OR_MINUS ? !take('+') && take('-') : sign == Sign.MINUS && take('-');
    }

    private int takeDigits(boolean withCommas) {
        int count = 0;
        for (; position < text.end(); position++) {
            byte character = text.array()[position];
            if (Ascii.isDigit(character)) {
                addDigit(character - '0');
                count++;
            } else if (!(withCommas && character == ',') && !Character.isWhitespace(character & 0xFF)) {
                break;
            }
        }
        return count;
    }

    /** Walks back over the digits just read, and over the pattern's. */
    private void requireGroups(int start) {
        String whole = pattern.whole();
        int place = whole.length() - 1;
        for (int at = position - 1; at >= start; at--) {
            if (text.array()[at] == ',') {
                while (place >= 0 && whole.charAt(place) == '9') {
                    place--;
                }
                require(place >= 0 && whole.charAt(place--) == ',');
            } else if (Ascii.isDigit(text.array()[at])) {
                require(place >= 0 && whole.charAt(place--) != ',');
            }
        }
        require(whole.lastIndexOf('0', place) < 0);
    }

    private void addDigit(int digit) {
        long shifted = low * 10;
        high = high * 10
                + Math.unsignedMultiplyHigh(low, 10)
                + (Long.compareUnsigned(shifted + digit, shifted) < 0 ? 1 : 0);
        low = shifted + digit;
    }

    private boolean take(char wanted) {
        boolean found = position < text.end() && text.array()[position] == wanted;
        position += found ? 1 : 0;
        return found;
    }

    private void require(boolean fits) {
        if (!fits) {
            throw Condition.INVALID_FORMAT
                    .sub("MISMATCH_INPUT")
                    .error("%s does not fit the number pattern %s.", shown(text), shown(pattern.text()))
                    .hint("try_to_number gives NULL for it.");
        }
    }
}
