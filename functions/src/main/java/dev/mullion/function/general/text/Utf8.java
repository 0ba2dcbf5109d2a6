package dev.mullion.function.general.text;

import dev.mullion.columns.vector.ByteWords;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.kernel.Cancellation;
import java.util.Arrays;

/** Counts and finds characters in UTF-8 without decoding it. Positions are indexes into the text's array. */
public final class Utf8 {
    private static final int REPLACEMENT = 0xFFFD;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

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
        int ascii = endOfAscii(text, text.start(), to);
        int count = Math.max(0, ascii - text.start());
        for (int position = ascii; position < to; position = next(text, position)) {
            count++;
        }
        return count;
    }

    public static boolean isAscii(Bytes text) {
        return endOfAscii(text, text.start(), text.end()) == text.end();
    }

    /** The position of the first byte from {@code from} on that is not ASCII, or {@code to}. */
    private static int endOfAscii(Bytes text, int from, int to) {
        int position = from;
        for (; position < to && position <= text.array().length - Long.BYTES; position += Long.BYTES) {
            long others = (long) ByteWords.LITTLE_ENDIAN.get(text.array(), position) & HIGH_BITS;
            if (others != 0) {
                return Math.min(to, position + Long.numberOfTrailingZeros(others) / Byte.SIZE);
            }
        }
        while (position < to && text.array()[position] >= 0) {
            position++;
        }
        return Math.min(position, to);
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
        Cancellation.checkBeside(part.length());
        return position >= text.start()
                && position <= text.end() - part.length()
                && Arrays.equals(
                        text.array(), position, position + part.length(), part.array(), part.start(), part.end());
    }

    /** The position of the first sequence that is not UTF-8, or the end. */
    public static int firstInvalid(Bytes text) {
        int position = endOfAscii(text, text.start(), text.end());
        while (position < text.end()) {
            int length = checkedLength(text, position);
            if (length < 0) {
                break;
            }
            position += length;
        }
        return position;
    }

    /** The bytes of the character at {@code position}, or if it is broken, minus those up to the break. */
    static int checkedLength(Bytes text, int position) {
        int first = text.array()[position] & 0xFF;
        if (first < 0xC2 || first > 0xF4) {
            return first < 0x80 ? 1 : -1;
        }
        int length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
        // The range of the second byte rules out forms that are too long, surrogates and codes beyond U+10FFFF.
        int min = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
        int max = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
        for (int i = 1; i < length; i++) {
            int next = position + i < text.end() ? text.array()[position + i] & 0xFF : 0;
            if (next < min || next > max) {
                return -i;
            }
            min = 0x80;
            max = 0xBF;
        }
        return length;
    }

    /** The character at {@code position}, or U+FFFD if it is broken. */
    static int codePointAt(Bytes text, int position) {
        int length = checkedLength(text, position);
        if (length <= 1) {
            return length < 0 ? REPLACEMENT : text.array()[position];
        }
        int code = text.array()[position] & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            code = code << 6 | (text.array()[position + i] & 0x3F);
        }
        return code;
    }

    static int[] codePoints(Bytes text) {
        int[] codes = new int[count(text, text.end())];
        for (int i = 0, position = text.start(); i < codes.length; i++, position = next(text, position)) {
            codes[i] = codePointAt(text, position);
        }
        return codes;
    }

    static void append(int codePoint, BytesBuilder out) {
        if (codePoint < 0x80) {
            out.append((byte) codePoint);
            return;
        }
        int length = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
        out.append((byte) (0xF00 >> length | codePoint >> (6 * (length - 1))));
        for (int shift = 6 * (length - 2); shift >= 0; shift -= 6) {
            out.append((byte) (0x80 | ((codePoint >> shift) & 0x3F)));
        }
    }
}
