package dev.mullion.formats.text;

/** Reads up to eight digits at once, without a branch for each. */
public final class DigitWords {
    private static final long ZEROS = 0x3030303030303030L;

    private DigitWords() {}

    /** Eight bytes, the first lowest, in which each digit has become its value. */
    public static long at(byte[] text, int start) {
        return Words.get(text, start) ^ ZEROS;
    }

    /** The high bit of each byte above 9. A byte above 0x89 may also mark the next one. */
    public static long nonDigits(long digits) {
        return ((digits + 0x7676767676767676L) | digits) & Words.HIGH_BITS;
    }

    /** Joins eight digits into pairs, then fours, then one number. */
    public static long valueOf(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }
}
