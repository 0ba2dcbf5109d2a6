package dev.mullion.function.general.encoding;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.definition.Strictness;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** The escapes of a web form's values: a plus for a space, and a percent sign before a byte in hexadecimal. */
final class UrlEscapes {
    private static final Condition CANNOT_DECODE_URL = new Condition("CANNOT_DECODE_URL", "22546");

    private UrlEscapes() {}

    @Scalar(
            name = "url_encode",
            returns = SqlType.STRING,
            doc = "Escapes a string for the query of a URL, as a web form does.",
            example = "url_encode('a b&c')")
    static void encode(Bytes text, BytesBuilder out) {
        out.append(URLEncoder.encode(text.toString(), StandardCharsets.UTF_8));
    }

    @Scalar(
            name = "url_decode",
            returns = SqlType.STRING,
            doc = "Undoes url_encode.",
            example = "url_decode('a+b%26c')")
    static void decode(Bytes text, BytesBuilder out) {
        try {
            out.append(URLDecoder.decode(text.toString(), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            throw CANNOT_DECODE_URL
                    .error("'%s' has a %% without two hexadecimal digits after it.", text)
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
}
