package dev.mullion.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** Checks that bytes are UTF-8, on one thread. */
public final class Utf8Check {
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final CharBuffer decoded = CharBuffer.allocate(1024);

    /** The index of the first byte that belongs to no character, or -1. */
    public int firstInvalid(byte[] text, int start, int end) {
        int at = start;
        while (at <= end - Long.BYTES && (Words.get(text, at) & Words.HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < end && text[at] >= 0) {
            at++;
        }
        if (at == end) {
            return -1;
        }
        ByteBuffer rest = ByteBuffer.wrap(text, at, end - at);
        decoder.reset();
        while (rest.hasRemaining()) {
            if (decoder.decode(rest, decoded.clear(), true).isError()) {
                return rest.position();
            }
        }
        return -1;
    }
}
