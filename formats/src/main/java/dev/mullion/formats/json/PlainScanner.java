package dev.mullion.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.formats.text.Ascii;
import dev.mullion.formats.text.Words;

/**
 * Puts standard JSON that has no escapes on a tape, without copying or decoding anything. It gives up on all else,
 * right or wrong, which leaves escapes, extensions and the wording of errors to {@link FullScanner}.
 */
final class PlainScanner {
    static final int GIVEN_UP = -1;

    private static final int MAX_DEPTH = 64;
    private static final int MAX_NUMBER_LENGTH = 100;
    private static final long ONES = Words.repeat(1);
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long SPACES = Words.repeat(' ');
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final Tape tape;
    private byte[] text = new byte[0];
    private int end;
    private long seenBits;

    PlainScanner(Tape tape) {
        this.tape = tape;
    }

    /** Gives the index after the first value, which must be an object or an array. */
    int scan(byte[] source, int start, int sourceEnd) {
        text = source;
        end = sourceEnd;
        seenBits = 0;
        tape.startPlain(source, start);
        return container(skipSpaces(start), 0);
    }

    /** If this is false, the last value was ASCII. */
    boolean mayExceedAscii() {
        return (seenBits & Words.HIGH_BITS) != 0;
    }

    static boolean isSpace(byte value) {
        return value <= ' ' && (value == ' ' || value == '\n' || value == '\r' || value == '\t');
    }

    private int container(int start, int depth) {
        boolean isObject = peek(start) == '{';
        if ((!isObject && peek(start) != '[') || depth == MAX_DEPTH) {
            return GIVEN_UP;
        }
        int token = tape.add(isObject ? Tape.OBJECT : Tape.ARRAY, start, start);
        int closer = isObject ? '}' : ']';
        int at = skipSpaces(start + 1);
        for (boolean more = peek(at) != closer; more; ) {
            if (isObject) {
                at = peek(at) == '"' ? string(at + 1) : GIVEN_UP;
                if (at == GIVEN_UP) {
                    return GIVEN_UP;
                }
                at = skipSpaces(at);
                if (peek(at) != ':') {
                    return GIVEN_UP;
                }
                at = skipSpaces(at + 1);
            }
            at = switch (peek(at)) {
                case '"' -> string(at + 1);
                case '{', '[' -> container(at, depth + 1);
                case 't' -> word(at, TRUE, Tape.BOOLEAN);
                case 'f' -> word(at, FALSE, Tape.BOOLEAN);
                case 'n' -> word(at, NULL, Tape.NULL);
                default -> number(at);
            };
            if (at == GIVEN_UP) {
                return GIVEN_UP;
            }
            at = skipSpaces(at);
            more = peek(at) == ',';
            at = more ? skipSpaces(at + 1) : at;
        }
        if (peek(at) != closer) {
            return GIVEN_UP;
        }
        tape.close(token, at + 1);
        return at + 1;
    }

    private int string(int start) {
        int at = start;
        for (; at < end && at <= text.length - Long.BYTES; at += Long.BYTES) {
            long word = Words.get(text, at);
            seenBits |= word;
            // Subtracting sets the high bit of the first quote, backslash or control character, and of no byte before.
            long stops = (((word ^ QUOTES) - ONES) | ((word ^ BACKSLASHES) - ONES) | (word - SPACES))
                    & ~word
                    & Words.HIGH_BITS;
            if (stops != 0) {
                return endString(start, at + (Long.numberOfTrailingZeros(stops) >>> 3));
            }
        }
        while (at < end && text[at] >= ' ' && text[at] != '"' && text[at] != '\\') {
            at++;
        }
        return endString(start, at);
    }

    private int endString(int start, int stop) {
        tape.add(Tape.STRING, start, stop);
        return peek(stop) == '"' ? stop + 1 : GIVEN_UP;
    }

    private int number(int start) {
        int first = peek(start) == '-' ? start + 1 : start;
        int at = digits(first);
        if (at == GIVEN_UP || (text[first] == '0' && at > first + 1)) {
            return GIVEN_UP;
        }
        int whole = at;
        if (peek(at) == '.') {
            at = digits(at + 1);
        }
        if (at != GIVEN_UP && (peek(at) | 0x20) == 'e') {
            at = digits(peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1);
        }
        tape.add(at == whole ? Tape.WHOLE : Tape.FRACTION, start, at);
        return at - start > MAX_NUMBER_LENGTH ? GIVEN_UP : at;
    }

    /** Passes over one or more digits. */
    private int digits(int start) {
        int at = start;
        while (Ascii.isDigit(peek(at))) {
            at++;
        }
        return at == start ? GIVEN_UP : at;
    }

    private int word(int start, byte[] word, int kind) {
        for (int i = 1; i < word.length; i++) {
            if (peek(start + i) != word[i]) {
                return GIVEN_UP;
            }
        }
        tape.add(kind, start, start + word.length);
        return start + word.length;
    }

    private int skipSpaces(int start) {
        int at = start;
        while (at < end && isSpace(text[at])) {
            at++;
        }
        return at;
    }

    private byte peek(int at) {
        return at < end ? text[at] : 0;
    }
}
