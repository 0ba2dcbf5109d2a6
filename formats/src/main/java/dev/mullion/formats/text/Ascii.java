package dev.mullion.formats.text;

/** Trims and compares the ASCII parts of {@code text[start, end)}. */
public final class Ascii {
    private static final int DELETE = 0x7F;

    private Ascii() {}

    /** The position of the first byte that is neither a space nor a control character. */
    public static int trimStart(byte[] text, int start, int end) {
        while (start < end && isBlank(text[start])) {
            start++;
        }
        return start;
    }

    /** The position after the last byte that is neither a space nor a control character. */
    public static int trimEnd(byte[] text, int start, int end) {
        while (end > start && isBlank(text[end - 1])) {
            end--;
        }
        return end;
    }

    /** Whether the text is {@code word}, which is given in lower case, in any letter case. */
    public static boolean isWord(byte[] text, int start, int end, String word) {
        if (end - start != word.length()) {
            return false;
        }
        for (int i = 0; i < word.length(); i++) {
            int letter = text[start + i];
            if ((letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter) != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** The position of the first byte that is no digit. */
    public static int skipDigits(byte[] text, int start, int end) {
        int at = start;
        while (at < end && isDigit(text[at])) {
            at++;
        }
        return at;
    }

    public static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    private static boolean isBlank(byte value) {
        return (value & 0xFF) <= ' ' || value == DELETE;
    }
}
