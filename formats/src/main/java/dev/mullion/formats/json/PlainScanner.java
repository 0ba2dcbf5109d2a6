package dev.mullion.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.formats.text.Ascii;
import dev.mullion.formats.text.DigitWords;
import dev.mullion.formats.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Puts standard JSON on a tape, and copies it only if a string has escapes. It gives up on all else, right or wrong,
 * which leaves escapes in keys, extensions and the wording of errors to {@link FullScanner}.
 */
final class PlainScanner {
    static final int GIVEN_UP = -1;

    private static final int MAX_DEPTH = 64;
    private static final int MAX_NUMBER_LENGTH = 100;
    private static final int MAX_CREDIT = 16;
    private static final int PAUSE = 256;
    private static final int MAX_TEMPLATE_LENGTH = 64 << 10;
    private static final long ONES = Words.repeat(1);
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long SPACES = Words.repeat(' ');
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final Tape tape;
    private final Escapes escapes = new Escapes();
    private byte[] text = new byte[0];
    private int end;
    private long seenBits;
    private @Nullable Template template;
    private boolean templateMayExceedAscii;

    /** Rises when the template fits and falls when it does not. At zero the template goes, and a pause starts. */
    private int credit;

    /** The records to scan before the next template is made. */
    private int pause = 1;

    PlainScanner(Tape tape) {
        this.tape = tape;
    }

    /** Gives the index after the first value, which must be an object or an array. */
    int scan(byte[] source, int start, int sourceEnd) {
        int after = scanTokens(source, start, sourceEnd);
        return after != GIVEN_UP && escapes.decode(tape, start, after) ? after : GIVEN_UP;
    }

    private int scanTokens(byte[] source, int start, int sourceEnd) {
        escapes.clear();
        text = source;
        end = sourceEnd;
        seenBits = 0;
        tape.startPlain(source, start);
        int first = skipSpaces(start);
        if (template != null && end <= text.length - 2 * Long.BYTES) {
            int after = template.scan(text, first, end, this, tape);
            if (after != GIVEN_UP) {
                credit = Math.min(credit + 1, MAX_CREDIT);
                seenBits |= templateMayExceedAscii ? Words.HIGH_BITS : 0;
                return after;
            }
            if (--credit == 0) {
                template = null;
                pause = PAUSE;
            }
        }
        return scanAfresh(first);
    }

    /** Adds a string, a number, a boolean or null, and gives the index after it. */
    int scalar(int at) {
        byte first = peek(at);
        return first == '"'
                ? value(at + 1)
                : first <= '9'
                        ? number(at)
                        : first == 't'
                                ? word(at, TRUE, Tape.BOOLEAN)
                                : first == 'f' ? word(at, FALSE, Tape.BOOLEAN) : word(at, NULL, Tape.NULL);
    }

    /** If this is false, the last value was ASCII. */
    boolean mayExceedAscii() {
        return (seenBits & Words.HIGH_BITS) != 0;
    }

    static boolean isSpace(byte value) {
        return value <= ' ' && (value == ' ' || value == '\n' || value == '\r' || value == '\t');
    }

    private int scanAfresh(int start) {
        tape.clear();
        escapes.clear();
        int after = container(start, 0);
        if (template == null && after != GIVEN_UP && after - start <= MAX_TEMPLATE_LENGTH && --pause < 0) {
            template = new Template(tape);
            templateMayExceedAscii = mayExceedAscii();
            credit = MAX_CREDIT / 4;
        }
        return after;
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
                at = peek(at) == '"' ? key(at + 1) : GIVEN_UP;
                if (at == GIVEN_UP) {
                    return GIVEN_UP;
                }
                at = skipSpaces(at);
                if (peek(at) != ':') {
                    return GIVEN_UP;
                }
                at = skipSpaces(at + 1);
            }
            at = peek(at) == '{' || peek(at) == '[' ? container(at, depth + 1) : scalar(at);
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

    private int key(int start) {
        int stop = endOfPlainText(start);
        tape.add(Tape.STRING, start, stop);
        return afterQuote(stop);
    }

    private int value(int start) {
        int firstStop = endOfPlainText(start);
        int stop = firstStop;
        while (peek(stop) == '\\') {
            // The bytes that are skipped here are checked when the escape is decoded.
            stop += peek(stop + 1) == 'u' ? Escapes.UNIT_LENGTH : 2;
            stop = peek(stop) == '\\' ? stop : endOfPlainText(stop);
        }
        int token = tape.add(Tape.STRING, start, stop);
        if (stop != firstStop) {
            escapes.add(token);
        }
        return afterQuote(stop);
    }

    /** The index of the first quote, backslash or control character. */
    private int endOfPlainText(int start) {
        int at = start;
        for (; at < end && at <= text.length - Long.BYTES; at += Long.BYTES) {
            long word = Words.get(text, at);
            seenBits |= word;
            // Subtracting sets the high bit of the first quote, backslash or control character, and of no byte before.
            long stops = (((word ^ QUOTES) - ONES) | ((word ^ BACKSLASHES) - ONES) | (word - SPACES))
                    & ~word
                    & Words.HIGH_BITS;
            if (stops != 0) {
                return at + (Long.numberOfTrailingZeros(stops) >>> 3);
            }
        }
        while (at < end && text[at] >= ' ' && text[at] != '"' && text[at] != '\\') {
            at++;
        }
        return at;
    }

    private int afterQuote(int stop) {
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
        if (at <= text.length - Long.BYTES && at < end) {
            long others = DigitWords.nonDigits(DigitWords.at(text, at));
            at = Math.min(end, at + (Long.numberOfTrailingZeros(others) >>> 3));
            if (others != 0) {
                return at == start ? GIVEN_UP : at;
            }
        }
        while (Ascii.isDigit(peek(at))) {
            at++;
        }
        return at == start ? GIVEN_UP : at;
    }

    private int word(int start, byte[] word, int kind) {
        for (int i = 0; i < word.length; i++) {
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
