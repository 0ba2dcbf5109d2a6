package dev.mullion.function.general.encoding;

import static dev.mullion.formats.lines.TextErrors.shown;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.definition.Strictness;
import dev.mullion.function.general.text.Utf8;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;

/** The escapes of a web form's values: a plus for a space, and a percent sign before a byte in hexadecimal. */
final class UrlEscapes {
    private static final Condition CANNOT_DECODE_URL = new Condition("CANNOT_DECODE_URL", "22546");

    private static final boolean[] KEPT = new boolean[128];

    static {
        for (int ascii = 0; ascii < KEPT.length; ascii++) {
            KEPT[ascii] = Character.isLetterOrDigit(ascii) || "-_.*".indexOf(ascii) >= 0;
        }
    }

    private UrlEscapes() {}

    @Scalar(
            name = "url_encode",
            returns = SqlType.STRING,
            doc = "Escapes a string for the query of a URL, as a web form does.",
            example = "url_encode('a b&c')")
    static void encode(Bytes text, BytesBuilder out) {
        Bytes valid = Utf8.firstInvalid(text) == text.end() ? text : Bytes.of(text.toString());
        for (int position = valid.start(); position < valid.end(); position++) {
            byte next = valid.array()[position];
            if (next > 0 && KEPT[next]) {
                out.append(next);
            } else if (next == ' ') {
                out.append((byte) '+');
            } else {
                out.append((byte) '%');
                Hex.encode(new Bytes(valid.array(), position, position + 1), out);
            }
        }
    }

    @Scalar(
            name = "url_decode",
            returns = SqlType.STRING,
            doc = "Undoes url_encode.",
            example = "url_decode('a+b%26c')")
    static void decode(Bytes text, BytesBuilder out) {
        int start = out.position();
        if (Utf8.isAscii(text) && unescape(text, out)) {
            Bytes decoded = new Bytes(out.reserve(0), start, out.position());
            if (Utf8.firstInvalid(decoded) == decoded.end()) {
                return;
            }
        }
        // The JDK decides what is broken, and how it is replaced.
        out.advanceTo(start);
        try {
            out.append(URLDecoder.decode(text.toString(), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            throw CANNOT_DECODE_URL
                    .error("%s has a %% without two hexadecimal digits after it.", shown(text))
                    .hint("try_url_decode gives NULL for it.")
                    .causedBy(e);
        }
    }

    @Scalar(
            name = "try_url_decode",
            returns = SqlType.STRING,
            strictness = Strictness.NEVER,
            doc = "Undoes url_encode, and gives NULL for a string with a broken escape.",
            example = "try_url_decode('100%')")
    static void tryDecode(Bytes text, BytesBuilder out) {
        decode(text, out);
    }

    /** False at the first escape that is not two hexadecimal digits. */
    private static boolean unescape(Bytes text, BytesBuilder out) {
        byte[] bytes = text.array();
        for (int at = text.start(); at < text.end(); at++) {
            if (bytes[at] != '%') {
                out.append(bytes[at] == '+' ? (byte) ' ' : bytes[at]);
            } else if (at + 2 < text.end() && Hex.isValid(new Bytes(bytes, at + 1, at + 3))) {
                Hex.decode(new Bytes(bytes, at + 1, at + 3), out);
                at += 2;
            } else {
                return false;
            }
        }
        return true;
    }
}
