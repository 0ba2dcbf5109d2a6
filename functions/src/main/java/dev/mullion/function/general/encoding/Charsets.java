package dev.mullion.function.general.encoding;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.formats.lines.TextErrors.shown;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.condition.Choices;
import dev.mullion.function.general.text.Utf8;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Prepared;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Strings to and from the bytes of a character set. */
final class Charsets {
    private static final Condition MALFORMED_CHARACTER_CODING = new Condition("MALFORMED_CHARACTER_CODING", "22000");
    private static final List<String> NAMES =
            List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE", "UTF-32");

    private Charsets() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> definitions = new ArrayList<>(CharsetsLoops.definitions());
        definitions.add(named("decode")
                .argumentsFrom(2)
                .doc(
                        "Reads bytes as a string in a character set that encode knows. With more arguments, it looks the "
                                + "first up among pairs of a value and its result, which a default may follow. NULL matches NULL.")
                .example("decode(2, 1, 'one', 2, 'two', 'many')")
                .scalar(call -> call.count() == 2
                        ? decoded(call.argument(0, BINARY), call.argument(1, STRING))
                        : Choices.lookUp(call)));
        return definitions;
    }

    static Expression decoded(Expression bytes, Expression charset) {
        return Call.of("decode", STRING, CharsetsLoops.decode(), bytes, charset);
    }

    static Charset charset(String name) {
        if (!NAMES.contains(name.toUpperCase(Locale.ROOT))) {
            throw Condition.INVALID_PARAMETER_VALUE
                    .sub("CHARSET")
                    .error("%s is not one of the character sets %s.", shown(name), String.join(", ", NAMES));
        }
        return Charset.forName(name);
    }

    @Scalar(
            name = "encode",
            returns = SqlType.BINARY,
            doc = "Gives the bytes of a string in US-ASCII, ISO-8859-1, UTF-8, UTF-16, UTF-16BE, UTF-16LE or UTF-32.",
            example = "hex(encode('día', 'ISO-8859-1'))")
    static void encode(Bytes text, @Prepared("charset") Charset charset, BytesBuilder out) {
        if (needsNoChange(text, charset)) {
            out.append(text);
            return;
        }
        try {
            ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(text.toString()));
            int length = bytes.remaining();
            bytes.get(out.reserve(length), out.position(), length);
            out.advanceTo(out.position() + length);
        } catch (CharacterCodingException e) {
            throw MALFORMED_CHARACTER_CODING
                    .error("%s has a character that %s lacks.", shown(text), charset)
                    .causedBy(e);
        }
    }

    @Loop
    static void decode(Bytes bytes, @Prepared("charset") Charset charset, BytesBuilder out) {
        if (needsNoChange(bytes, charset)) {
            out.append(bytes);
            return;
        }
        try {
            out.append(charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.array(), bytes.start(), bytes.length()))
                    .toString());
        } catch (CharacterCodingException e) {
            throw MALFORMED_CHARACTER_CODING
                    .error("The bytes to decode are not text in %s.", charset)
                    .causedBy(e);
        }
    }

    private static boolean needsNoChange(Bytes text, Charset charset) {
        if (charset.equals(StandardCharsets.UTF_8)) {
            return Utf8.firstInvalid(text) == text.end();
        }
        return (charset.equals(StandardCharsets.ISO_8859_1) || charset.equals(StandardCharsets.US_ASCII))
                && Utf8.isAscii(text);
    }
}
