package dev.mullion.function.general.text;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Overload;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.definition.Strictness;
import dev.mullion.function.kernel.Screened;
import java.util.ArrayList;
import java.util.List;

/** Finds and repairs bytes that are not UTF-8, which a cast from a binary value or a file can bring into a string. */
final class Validation {
    private Validation() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> definitions = new ArrayList<>(ValidationLoops.definitions());
        definitions.add(FunctionDefinition.named("try_validate_utf8")
                .doc("Gives a string as it is, or NULL if it is not valid UTF-8.")
                .example("try_validate_utf8(X'61C3')")
                .overloads(new Overload(
                        List.of(new Overload.Parameter(ScalarType.STRING, null)),
                        ScalarType.STRING,
                        Strictness.NEVER,
                        zone -> new Screened(ValidationLoops.isValid(), ValidationLoops.validate()))));
        return definitions;
    }

    @Scalar(
            name = "is_valid_utf8",
            returns = SqlType.BOOLEAN,
            doc = "Tells whether the bytes of a string are valid UTF-8.",
            example = "is_valid_utf8(X'61C3')")
    static boolean isValid(Bytes text) {
        return Utf8.firstInvalid(text) == text.end();
    }

    @Scalar(
            name = "make_valid_utf8",
            returns = SqlType.STRING,
            doc = "Replaces each sequence of bytes that is not UTF-8 by the character U+FFFD.",
            example = "make_valid_utf8(X'61C3')")
    static void makeValid(Bytes text, BytesBuilder out) {
        int position = Utf8.firstInvalid(text);
        out.append(text.array(), text.start(), position);
        for (; position < text.end(); position += Math.abs(Utf8.checkedLength(text, position))) {
            Utf8.append(Utf8.codePointAt(text, position), out);
        }
    }

    @Scalar(
            name = "validate_utf8",
            returns = SqlType.STRING,
            doc = "Gives a string as it is, and fails if it is not valid UTF-8.",
            example = "validate_utf8('día')")
    static void validate(Bytes text, BytesBuilder out) {
        int invalid = Utf8.firstInvalid(text);
        if (invalid < text.end()) {
            throw Condition.INVALID_UTF8_STRING
                    .error(
                            "Byte %d of a string, 0x%02X, is not UTF-8.",
                            invalid - text.start() + 1, text.array()[invalid])
                    .hint("try_validate_utf8 gives NULL for it, and make_valid_utf8 replaces it.");
        }
        out.append(text);
    }
}
