package dev.mullion.formats.text;

import org.jspecify.annotations.Nullable;

/** Reads a boolean as Spark's cast does. */
public final class BooleanText {
    private static final String[] TRUE = {"true", "t", "yes", "y", "1"};
    private static final String[] FALSE = {"false", "f", "no", "n", "0"};

    private BooleanText() {}

    /**
     * Takes true, t, yes, y, 1 and their opposites, in any letter case and between any white space.
     *
     * @throws BadText for anything else
     */
    public static boolean parse(byte[] text, int start, int end) {
        Boolean value = tryParse(text, start, end);
        if (value == null) {
            throw BadText.MALFORMED;
        }
        return value;
    }

    /** As {@link #parse}, with null for anything else. */
    public static @Nullable Boolean tryParse(byte[] text, int start, int end) {
        int from = Ascii.trimStart(text, start, end);
        int to = Ascii.trimEnd(text, from, end);
        for (int i = 0; i < TRUE.length; i++) {
            if (Ascii.isWord(text, from, to, TRUE[i])) {
                return true;
            }
            if (Ascii.isWord(text, from, to, FALSE[i])) {
                return false;
            }
        }
        return null;
    }
}
