package dev.mullion.function.general.text;

import dev.mullion.columns.vector.Bytes;
import java.util.Arrays;

/** Counts and finds characters in UTF-8 without decoding it. Positions are indexes into the text's array. */
final class Utf8 {
    private Utf8() {}

    /** The position of the character after the one at {@code position}. A byte that starts none counts as one. */
    static int next(Bytes text, int position) {
        int first = text.array()[position] & 0xFF;
        if (first < 0xC2 || first > 0xF4) {
            return position + 1;
        }
        return Math.min(text.end(), position + (first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4));
    }

    /** The position {@code count} characters after {@code from}, or the end. */
    static int skip(Bytes text, int from, long count) {
        if (count >= text.end() - from) {
            return text.end();
        }
        int position = from;
        for (long skipped = 0; skipped < count && position < text.end(); skipped++) {
            position = next(text, position);
        }
        return position;
    }

    /** The number of characters before the position {@code to}. */
    static int count(Bytes text, int to) {
        int count = 0;
        for (int position = text.start(); position < to; position = next(text, position)) {
            count++;
        }
        return count;
    }

    static boolean isAscii(Bytes text) {
        int all = 0;
        for (int position = text.start(); position < text.end(); position++) {
            all |= text.array()[position];
        }
        return all >= 0;
    }

    /** The first position from {@code from} on at which {@code part} stands, or -1. */
    static int find(Bytes text, int from, Bytes part) {
        if (part.length() == 0) {
            return from;
        }
        byte first = part.array()[part.start()];
        for (int position = from; position <= text.end() - part.length(); position++) {
            if (text.array()[position] == first && standsAt(text, position, part)) {
                return position;
            }
        }
        return -1;
    }

    static boolean standsAt(Bytes text, int position, Bytes part) {
        return position >= text.start()
                && position <= text.end() - part.length()
                && Arrays.equals(
                        text.array(), position, position + part.length(), part.array(), part.start(), part.end());
    }
}
