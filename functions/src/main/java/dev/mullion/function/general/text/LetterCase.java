package dev.mullion.function.general.text;

import static dev.mullion.function.definition.SqlType.STRING;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Scalar;
import java.util.Locale;

/** Changes the case of letters, by rules that do not depend on a language. */
final class LetterCase {
    private LetterCase() {}

    @Scalar(
            name = "upper",
            aliases = "ucase",
            returns = STRING,
            doc = "Gives a string in upper case.",
            example = "upper('Straße')")
    static void upper(Bytes text, BytesBuilder out) {
        if (Utf8.isAscii(text)) {
            flipCase(text, 'a', out);
        } else {
            out.append(text.toString().toUpperCase(Locale.ROOT));
        }
    }

    @Scalar(
            name = "lower",
            aliases = "lcase",
            returns = STRING,
            doc = "Gives a string in lower case.",
            example = "lower('JFK')")
    static void lower(Bytes text, BytesBuilder out) {
        if (Utf8.isAscii(text)) {
            flipCase(text, 'A', out);
        } else {
            out.append(text.toString().toLowerCase(Locale.ROOT));
        }
    }

    /** Copies ASCII text, with the alphabet that starts at {@code first} in the other case. */
    private static void flipCase(Bytes text, char first, BytesBuilder out) {
        byte[] target = out.reserve(text.length());
        int start = out.position();
        for (int i = 0; i < text.length(); i++) {
            byte letter = text.array()[text.start() + i];
            target[start + i] = (byte) (letter >= first && letter <= first + 'z' - 'a' ? letter ^ ('a' - 'A') : letter);
        }
        out.advanceTo(start + text.length());
    }
}
