package dev.mullion.function.general.encoding;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.formats.lines.TextErrors.shown;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.function.kernel.Screened;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The ways in which {@code to_binary} and {@code to_char} spell bytes as text. */
public enum BinaryFormat {
    HEX,
    BASE64,
    UTF_8;

    private static final Condition CONVERSION_INVALID_INPUT = new Condition("CONVERSION_INVALID_INPUT", "22018");

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("to_binary")
                        .arguments(1, 2)
                        .doc(
                                "Gives the bytes that a string stands for in 'hex', which is the default, 'base64' or 'utf-8'.")
                        .example("to_binary('d2luZG93', 'base64')")
                        .scalar(call -> bindToBinary(call, OnFailure.RAISE)),
                named("try_to_binary")
                        .arguments(1, 2)
                        .doc("Is to_binary, but gives NULL for a string or a format that is not valid.")
                        .example("try_to_binary('window', 'hex')")
                        .scalar(call -> bindToBinary(call, OnFailure.NULL)));
    }

    /** Binds {@code to_char} of a binary value. */
    public static Expression bindToChar(Invocation call) {
        Object written = call.argument(1).columns().isEmpty() ? call.constant(1, STRING) : null;
        if (written == null) {
            throw Condition.NON_FOLDABLE_ARGUMENT.error("The format for %s must be a constant string.", call.name());
        }
        BinaryFormat format = find((String) written)
                .orElseThrow(() -> unknown(Condition.INVALID_PARAMETER_VALUE.sub("BINARY_FORMAT"), written));
        return switch (format) {
            case HEX -> Call.of("hex", STRING, HexLoops.encode(), call.argument(0));
            case BASE64 -> Call.of("base64", STRING, Base64TextLoops.encode(), call.argument(0));
            case UTF_8 -> Charsets.decoded(call.argument(0), Literal.of("UTF-8"));
        };
    }

    private static Expression bindToBinary(Invocation call, OnFailure onFailure) {
        Expression text = call.argument(0, STRING);
        Object written = call.count() == 1 ? "hex" : call.constant(1, STRING);
        Optional<BinaryFormat> format = Optional.ofNullable((String) written).flatMap(BinaryFormat::find);
        if (format.isPresent()) {
            return Call.of(
                            call.name(),
                            BINARY,
                            new Screened(
                                    BinaryFormatLoops.isSpelled(format.get()), BinaryFormatLoops.read(format.get())),
                            text)
                    .onFailure(onFailure);
        }
        if (written != null && onFailure == OnFailure.RAISE) {
            throw unknown(Invocation.DATATYPE_MISMATCH.sub("INVALID_ARG_VALUE"), written);
        }
        return new Literal(null, BINARY);
    }

    private static Optional<BinaryFormat> find(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "hex" -> Optional.of(HEX);
            case "base64" -> Optional.of(BASE64);
            case "utf-8", "utf8" -> Optional.of(UTF_8);
            default -> Optional.empty();
        };
    }

    private static MullionException unknown(Condition condition, Object name) {
        return condition.error(
                "The format of a binary value is 'hex', 'base64' or 'utf-8', not %s.", shown(name.toString()));
    }

    @Loop
    static boolean isSpelled(Bytes text, @Fixed BinaryFormat format) {
        return format == UTF_8 || (format == HEX ? Hex.isValid(text) : Base64Text.isValid(text));
    }

    @Loop
    static void read(Bytes text, @Fixed BinaryFormat format, BytesBuilder out) {
        if (!isSpelled(text, format)) {
            throw format.refusal(text);
        }
        switch (format) {
            case UTF_8 -> Charsets.encode(text, StandardCharsets.UTF_8, out);
            case HEX -> Hex.decode(text, out);
            case BASE64 -> Base64Text.decode(text, out);
        }
    }

    MullionException refusal(Bytes text) {
        return CONVERSION_INVALID_INPUT
                .error("%s is not valid %s.", shown(text.toString()), name().toLowerCase(Locale.ROOT))
                .hint("try_to_binary gives NULL for it.");
    }
}
