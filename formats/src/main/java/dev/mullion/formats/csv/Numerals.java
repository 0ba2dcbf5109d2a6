package dev.mullion.formats.csv;

import dev.mullion.formats.text.Ascii;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The ways in which spreadsheets write numbers for people to read. Spaces may divide thousands in both. */
enum Numerals {
    /** 1,234.5 */
    POINT('.', ","),
    /** 1.234,5 */
    COMMA(',', ".");

    /** The size of the array that {@link #toPlain} writes to. Longer text is no number. */
    static final int MAX_LENGTH = 64;

    private static final int GROUP = 3;

    private final char decimalMark;

    @SuppressWarnings("ImmutableEnumChecker") // Private, and never written to.
    private final byte[][] dividers;

    Numerals(char decimalMark, String divider) {
        this.decimalMark = decimalMark;
        dividers = Arrays.stream(new String[] {divider, " ", "\u00A0", "\u202F"})
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
    }

    /** Those whose decimal mark is a comma, or else those with a point. */
    static Numerals withMark(String mark) {
        return mark.equals(",") ? COMMA : POINT;
    }

    String mark() {
        return String.valueOf(decimalMark);
    }

    /** Writes the text with a decimal point and undivided thousands, and gives its length: 0 if it is not of this kind. */
    int toPlain(byte[] text, int from, int to, byte[] plain) {
        int start = Ascii.trimStart(text, from, to);
        int end = Ascii.trimEnd(text, start, to);
        if (end - start > MAX_LENGTH) {
            return 0;
        }
        int first = start < end && (text[start] == '-' || text[start] == '+') ? start + 1 : start;
        int at = Ascii.skipDigits(text, first, end);
        int length = at - start;
        System.arraycopy(text, start, plain, 0, length);
        if (at > first && at - first <= GROUP && text[first] != '0') {
            for (int group = afterDivider(text, at, end); group > at; group = afterDivider(text, at, end)) {
                at = Ascii.skipDigits(text, group, end);
                if (at - group != GROUP) {
                    return 0;
                }
                System.arraycopy(text, group, plain, length, at - group);
                length += GROUP;
            }
        }
        for (; at < end; at++) {
            if (text[at] == dividers[0][0]) {
                return 0;
            }
            plain[length++] = text[at] == decimalMark ? (byte) '.' : text[at];
        }
        return length;
    }

    private int afterDivider(byte[] text, int at, int end) {
        if (at < end && text[at] != decimalMark) {
            for (byte[] divider : dividers) {
                if (Arrays.equals(text, at, Math.min(end, at + divider.length), divider, 0, divider.length)) {
                    return at + divider.length;
                }
            }
        }
        return at;
    }
}
