package dev.mullion.formats.json;

import dev.mullion.columns.vector.BytesBuilder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Decodes the strings of a plain record that have backslashes. Many writers escape every character beyond ASCII. */
final class Escapes {
    static final int UNIT_LENGTH = "\\u0000".length();

    private static final String LETTERS = "\"\\/bfnrt";
    private static final String MEANINGS = "\"\\/\b\f\n\r\t";
    /** Each byte's value as a hexadecimal digit, or -1. */
    private static final int[] DIGITS = IntStream.range(0, 256)
            .map(c -> c < 0x80 ? Character.digit(c, 16) : -1)
            .toArray();

    private final BytesBuilder text = new BytesBuilder(1);
    private int[] tokens = new int[8];
    private int count;

    void clear() {
        count = 0;
    }

    void add(int token) {
        tokens = count < tokens.length ? tokens : Arrays.copyOf(tokens, 2 * count);
        tokens[count++] = token;
    }

    /**
     * Gives the tape a copy of its record {@code [start, end)}, followed by the decoded strings.
     *
     * @return false if an escape is not standard, or is half a character
     */
    boolean decode(Tape tape, int start, int end) {
        if (count == 0) {
            return true;
        }
        byte[] source = tape.text();
        text.advanceTo(0);
        text.append(source, start, end);
        // No escape is shorter than what it stands for.
        byte[] target = text.reserve((long) end - start + 2 * Long.BYTES);
        tape.moveTo(target);
        int position = text.position();
        for (int i = 0; i < count && position >= 0; i++) {
            int after = decode(target, tape.start(tokens[i]), tape.end(tokens[i]), position);
            tape.respan(tokens[i], position, after);
            position = after;
        }
        return position >= 0;
    }

    /** Writes the value of {@code text[from, to)} at {@code out}, and gives its end or -1. */
    private static int decode(byte[] text, int from, int to, int out) {
        for (int at = from; at < to; ) {
            if (text[at] != '\\') {
                text[out++] = text[at++];
                continue;
            }
            int letter = text[at + 1] == 'u' ? -1 : LETTERS.indexOf(text[at + 1]);
            if (letter >= 0) {
                text[out++] = (byte) MEANINGS.charAt(letter);
                at += 2;
                continue;
            }
            int point = unit(text, at, to);
            at += UNIT_LENGTH;
            if (point >= 0 && Character.isSurrogate((char) point)) {
                int low = unit(text, at, to);
                at += UNIT_LENGTH;
                boolean isPair = low >= 0 && Character.isSurrogatePair((char) point, (char) low);
                point = isPair ? Character.toCodePoint((char) point, (char) low) : -1;
            }
            if (point < 0) {
                return -1;
            }
            out = put(point, text, out);
        }
        return out;
    }

    /** The UTF-16 unit that a backslash, a u and four digits stand for, or a negative number. */
    private static int unit(byte[] text, int at, int to) {
        if (to - at < UNIT_LENGTH || text[at] != '\\' || text[at + 1] != 'u') {
            return -1;
        }
        return (DIGITS[text[at + 2] & 0xFF] << 12)
                | (DIGITS[text[at + 3] & 0xFF] << 8)
                | (DIGITS[text[at + 4] & 0xFF] << 4)
                | DIGITS[text[at + 5] & 0xFF];
    }

    /** Writes a character as UTF-8. */
    private static int put(int point, byte[] text, int out) {
        if (point < 0x80) {
            text[out++] = (byte) point;
            return out;
        }
        if (point < 0x800) {
            text[out++] = (byte) (0xC0 | (point >> 6));
        } else {
            if (point < 0x10000) {
                text[out++] = (byte) (0xE0 | (point >> 12));
            } else {
                text[out++] = (byte) (0xF0 | (point >> 18));
                text[out++] = following(point >> 12);
            }
            text[out++] = following(point >> 6);
        }
        text[out++] = following(point);
        return out;
    }

    private static byte following(int bits) {
        return (byte) (0x80 | (bits & 0x3F));
    }
}
