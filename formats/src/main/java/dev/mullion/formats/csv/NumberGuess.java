package dev.mullion.formats.csv;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.formats.text.Ascii;
import dev.mullion.formats.text.BadText;
import dev.mullion.formats.text.NumberText;
import org.jspecify.annotations.Nullable;

/** The narrowest type that holds the values of a column, if they are numbers that are written in one certain way. */
final class NumberGuess {
    private static final int DIGITS_THAT_FIT_INT = 9;

    /** From this length on, digits in groups may as well be an address, a phone number or a list: 192.168.100.200. */
    private static final int CODE_LENGTH = "100,200,300".length();

    private final Numerals numerals;
    private final byte[] plain = new byte[Numerals.MAX_LENGTH];
    private boolean possible = true;
    private boolean hasFraction;
    private boolean hasLongWhole;
    private boolean hasDecimalMark;
    private boolean isRewritten;
    private boolean hasDividedAmount;
    private boolean fitsInt = true;
    private boolean fitsLong = true;
    private int digits;

    NumberGuess(Numerals numerals) {
        this.numerals = numerals;
    }

    /** Takes a value into account, which has the shape {@code asWritten} in Java's way of writing numbers. */
    void add(NumberShape asWritten, byte[] text, int start, int end) {
        if (!possible) {
            return;
        }
        boolean readsAsWritten = asWritten == NumberShape.FRACTION
                ? numerals == Numerals.POINT || !contains(text, start, end, '.')
                : asWritten != NumberShape.NONE;
        if (readsAsWritten) {
            addPlain(asWritten, text, start, end);
            return;
        }
        int length = numerals.toPlain(text, start, end, plain);
        addPlain(NumberShape.of(plain, 0, length), plain, 0, length);
        isRewritten = true;
        int first = Ascii.trimStart(text, start, end);
        hasDividedAmount |= end - first < CODE_LENGTH && !contains(text, first, end, ' ');
    }

    /** Takes a word into account that an option makes NaN or an infinity. */
    void addWord() {
        hasFraction = true;
    }

    void merge(NumberGuess other) {
        possible &= other.possible;
        hasFraction |= other.hasFraction;
        hasLongWhole |= other.hasLongWhole;
        hasDecimalMark |= other.hasDecimalMark;
        isRewritten |= other.isRewritten;
        hasDividedAmount |= other.hasDividedAmount;
        fitsInt &= other.fitsInt;
        fitsLong &= other.fitsLong;
        digits = Math.max(digits, other.digits);
    }

    boolean isPossible() {
        return possible;
    }

    boolean hasDecimalMark() {
        return hasDecimalMark;
    }

    /** Whether a value has a decimal comma or divided thousands. */
    boolean isRewritten() {
        return isRewritten;
    }

    boolean mayBeCodes() {
        return isRewritten && !hasFraction && !hasDividedAmount;
    }

    /** Null if no type holds all the values unaltered. */
    @Nullable
    DataType type(boolean prefersInt) {
        if (!possible || (hasFraction && hasLongWhole)) {
            return null;
        }
        if (hasFraction) {
            return ScalarType.DOUBLE;
        }
        if (fitsLong) {
            return fitsInt && prefersInt ? ScalarType.INT : ScalarType.BIGINT;
        }
        return digits > DecimalType.MAX_PRECISION ? null : new DecimalType(digits, 0);
    }

    private void addPlain(NumberShape shape, byte[] text, int start, int end) {
        switch (shape) {
            case NONE -> possible = false;
            case FRACTION -> {
                hasFraction = true;
                hasDecimalMark = hasDecimalMark || contains(text, start, end, '.');
            }
            case WHOLE, LONG_WHOLE -> {
                hasLongWhole |= shape == NumberShape.LONG_WHOLE;
                if (end - start > DIGITS_THAT_FIT_INT) {
                    addLongWhole(text, start, end);
                }
            }
        }
    }

    private void addLongWhole(byte[] text, int start, int end) {
        int last = Ascii.trimEnd(text, start, end);
        int first = Ascii.trimStart(text, start, last);
        digits = Math.max(digits, last - first - (Ascii.isDigit(text[first]) ? 0 : 1));
        if (fitsInt || (fitsLong && hasLongWhole)) {
            try {
                long value = NumberText.parseLong(text, first, last);
                fitsInt &= value == (int) value;
            } catch (BadText e) {
                fitsInt = false;
                fitsLong = false;
            }
        }
    }

    private static boolean contains(byte[] text, int start, int end, char wanted) {
        for (int at = start; at < end; at++) {
            if (text[at] == wanted) {
                return true;
            }
        }
        return false;
    }
}
