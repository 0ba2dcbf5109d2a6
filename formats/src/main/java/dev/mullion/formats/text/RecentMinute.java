package dev.mullion.formats.text;

import dev.mullion.time.Micros;
import dev.mullion.time.text.Digits;
import dev.mullion.time.text.TimestampText;

/** Events come nearly in order, so a timestamp mostly starts with the same {@code yyyy-MM-dd HH:mm} as the last. */
final class RecentMinute {
    private static final int MINUTE_LENGTH = 16;
    private static final int SECOND_LENGTH = 19;

    /** Where timestamps are in no order, only one miss in so many pays for remembering a minute. */
    private static final int MISSES_PER_CHANGE = 8;

    private long head;
    private long tail;
    private long minute = Micros.INVALID;
    private int missesUntilChange;

    /** The wall-clock time if the text is the remembered minute, seconds and any fraction, or else INVALID. */
    long tryParse(byte[] text, int start, int end) {
        int seconds = start + MINUTE_LENGTH + 1;
        int point = start + SECOND_LENGTH;
        if (end < point
                || Words.get(text, start) != head
                || Words.get(text, start + Long.BYTES) != tail
                || minute == Micros.INVALID
                || text[seconds - 1] != ':'
                || text[seconds] < '0'
                || text[seconds] > '5'
                || !Digits.isDigit(text[seconds + 1])) {
            return Micros.INVALID;
        }
        long second = minute + Digits.readTwo(text, seconds) * Micros.PER_SECOND;
        if (end == point) {
            return second;
        }
        int micros = text[point] == '.' ? fraction(text, point + 1, end) : -1;
        return micros < 0 ? Micros.INVALID : second + micros;
    }

    /** Tells of a text that {@link #tryParse} did not know. */
    void offer(byte[] text, int start, int end) {
        if (end - start >= SECOND_LENGTH && --missesUntilChange < 0) {
            missesUntilChange = MISSES_PER_CHANGE;
            head = Words.get(text, start);
            tail = Words.get(text, start + Long.BYTES);
            boolean iso = text[start + 7] == '-'
                    && Digits.isDigit(text[start + 9])
                    && text[start + 13] == ':'
                    && Digits.isDigit(text[start + 15]);
            minute = iso ? TimestampText.tryParseLocal(text, start, start + MINUTE_LENGTH) : Micros.INVALID;
        }
    }

    /** The microseconds in one to six digits, or -1. */
    private static int fraction(byte[] text, int start, int end) {
        int length = end - start;
        if (length < 1 || length > 6 || start > text.length - Long.BYTES) {
            return -1;
        }
        long digits = DigitWords.at(text, start) & ((1L << (Byte.SIZE * length)) - 1);
        return DigitWords.nonDigits(digits) == 0 ? (int) DigitWords.valueOf(digits << (2 * Byte.SIZE)) : -1;
    }
}
