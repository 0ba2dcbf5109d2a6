package dev.mullion.formats.json;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.Growth;
import dev.mullion.formats.SizeLimit;
import dev.mullion.formats.lines.TextErrors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One JSON value as a flat list of tokens, each with a span of {@link #text()}. An array's elements follow it, and so
 * do an object's keys and values in turn. A string's span is its decoded text, and a container's is its source.
 */
final class Tape {
    static final int NULL = 0;
    static final int BOOLEAN = 1;
    static final int WHOLE = 2;

    /** A number with a point or an exponent, or NaN, Infinity or -Infinity. */
    static final int FRACTION = 3;

    static final int STRING = 4;
    static final int ARRAY = 5;
    static final int OBJECT = 6;

    static final int ROOT = 0;

    /** A token is the index of its kind, which is followed by its start, its end and the token after it. */
    private static final int WIDTH = 4;

    static final int START = 1;
    static final int END = 2;

    /** Two bytes of text can make a token, and the columns take as much again. */
    private static final SizeLimit LIMIT = new SizeLimit(4L << 30, 6);

    private int[] slots = new int[64 * WIDTH];
    private int length;
    private byte[] text = new byte[0];
    private int sourceStart;
    private int[] origins = new int[0];
    private int[] plainOrigins = new int[0];
    private boolean decoded;
    private @Nullable Template template;

    /** Starts a value whose spans are those of its source, which starts at {@code start}. */
    void startPlain(byte[] source, int start) {
        text = source;
        sourceStart = start;
        decoded = false;
    }

    /** Forgets all tokens. */
    void clear() {
        length = 0;
        template = null;
    }

    /** Takes a template's tokens, whose spans are still to be set. */
    void adopt(Template next, int[] itsSlots) {
        if (template != next) {
            template = next;
            System.arraycopy(itsSlots, 0, slots, 0, itsSlots.length);
        }
    }

    /** Records of one template have the same keys at the same tokens. */
    @Nullable
    Template template() {
        return template;
    }

    int[] copySlots() {
        return Arrays.copyOf(slots, next(ROOT));
    }

    /** Sets the ends of spans, which are given in pairs of a slot and an offset from {@code base}. */
    void place(int[] marks, int base) {
        if (marks.length == 4) {
            // One key, which is the usual case, needs no loop.
            slots[marks[0]] = base + marks[1];
            slots[marks[2]] = base + marks[3];
            return;
        }
        for (int i = 0; i < marks.length; i += 2) {
            slots[marks[i]] = base + marks[i + 1];
        }
    }

    /** Makes {@code token} the next to be added. */
    void rewindTo(int token) {
        length = token;
    }

    /** Gives the tokens their text, and each its offset in the source by its place on the tape. */
    void finishDecoded(byte[] decodedText, int[] offsets) {
        text = decodedText;
        origins = offsets;
        decoded = true;
    }

    /** Makes a plain value's spans those of a copy of its source, which starts at index 0. */
    void moveTo(byte[] copy) {
        int end = next(ROOT);
        plainOrigins = Growth.ensure(plainOrigins, end / WIDTH);
        for (int token = ROOT; token < end; token += WIDTH) {
            plainOrigins[token / WIDTH] = origin(token);
            respan(token, start(token) - sourceStart, end(token) - sourceStart);
        }
        finishDecoded(copy, plainOrigins);
    }

    void respan(int token, int start, int end) {
        slots[token + START] = start;
        slots[token + END] = end;
    }

    int add(int kind, int start, int end) {
        int token = length;
        if (token == slots.length) {
            grow();
        }
        length = token + WIDTH;
        slots[token] = kind;
        slots[token + START] = start;
        slots[token + END] = end;
        slots[token + 3] = token + WIDTH;
        return token;
    }

    private void grow() {
        if (2L * slots.length * Integer.BYTES > LIMIT.bytes()) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "A JSON record has over %d keys and values, and their list may take at most %s.",
                    slots.length / WIDTH, LIMIT);
        }
        slots = Arrays.copyOf(slots, 2 * slots.length);
    }

    /** Ends a container after the tokens added so far. */
    void close(int container, int end) {
        slots[container + END] = end;
        slots[container + 3] = length;
    }

    byte[] text() {
        return text;
    }

    int kind(int token) {
        return slots[token];
    }

    int start(int token) {
        return slots[token + START];
    }

    int end(int token) {
        return slots[token + END];
    }

    /** The token after a value and all that it holds. */
    int next(int token) {
        return slots[token + 3];
    }

    /** An array's first element or an object's first key, unless it is {@code next(container)}. */
    static int first(int container) {
        return container + WIDTH;
    }

    static int valueOf(int key) {
        return key + WIDTH;
    }

    int nextKey(int key) {
        return next(valueOf(key));
    }

    Bytes bytes(int token) {
        return new Bytes(text, start(token), end(token));
    }

    /** How far into the source the token starts. */
    int origin(int token) {
        return decoded ? origins[token / WIDTH] : start(token) - sourceStart - (kind(token) == STRING ? 1 : 0);
    }

    /** The value for a message. */
    String shown(int token) {
        return kind(token) == STRING ? "the string " + quoted(token) : quoted(token);
    }

    String quoted(int token) {
        return TextErrors.shown(bytes(token));
    }
}
