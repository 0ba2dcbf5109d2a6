package dev.mullion.formats.json;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.lines.TextErrors;
import java.util.Arrays;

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

    private int[] slots = new int[64 * WIDTH];
    private int length;
    private byte[] text = new byte[0];
    private int sourceStart;
    private int[] origins = new int[0];
    private boolean decoded;

    /** Starts a value whose spans are those of its source, which starts at {@code start}. */
    void startPlain(byte[] source, int start) {
        text = source;
        sourceStart = start;
        length = 0;
        decoded = false;
    }

    /** Gives the tokens their text, and each its offset in the source by its place on the tape. */
    void finishDecoded(byte[] decodedText, int[] offsets) {
        text = decodedText;
        origins = offsets;
        decoded = true;
    }

    int add(int kind, int start, int end) {
        int token = length;
        if (token == slots.length) {
            slots = Arrays.copyOf(slots, 2 * token);
        }
        length = token + WIDTH;
        slots[token] = kind;
        slots[token + 1] = start;
        slots[token + 2] = end;
        slots[token + 3] = token + WIDTH;
        return token;
    }

    /** Ends a container after the tokens added so far. */
    void close(int container, int end) {
        slots[container + 2] = end;
        slots[container + 3] = length;
    }

    byte[] text() {
        return text;
    }

    int kind(int token) {
        return slots[token];
    }

    int start(int token) {
        return slots[token + 1];
    }

    int end(int token) {
        return slots[token + 2];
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
        return TextErrors.shown(bytes(token).toString());
    }
}
