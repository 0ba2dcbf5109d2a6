package dev.mullion.function.general.text;

import static dev.mullion.function.definition.SqlType.STRING;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Scalar;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    @Scalar(
            name = "initcap",
            returns = STRING,
            doc = "Gives a string in lower case, but for a capital at its start and after each space.",
            example = "initcap('new YORK')")
    static void initcap(Bytes text, BytesBuilder out) {
        if (!Utf8.isAscii(text)) {
            out.append(Stream.of(text.toString().split(" ", -1))
                    .map(LetterCase::capitalize)
                    .collect(Collectors.joining(" ")));
            return;
        }
        byte previous = ' ';
        for (int position = text.start(); position < text.end(); position++) {
            byte letter = text.array()[position];
            out.append((byte) (previous == ' ' ? Character.toUpperCase(letter) : Character.toLowerCase(letter)));
            previous = letter;
        }
    }

    private static String capitalize(String word) {
        if (word.isEmpty()) {
            return word;
        }
        int initial = word.codePointAt(0);
        // The word is lowered as a whole, since a Greek sigma depends on its neighbours.
        int lowered = Character.toString(initial).toLowerCase(Locale.ROOT).length();
        return titleCase(initial) + word.toLowerCase(Locale.ROOT).substring(lowered);
    }

    /** A letter that is several in upper case, such as ß or a ligature, keeps only the first of them a capital. */
    private static String titleCase(int letter) {
        int title = Character.toTitleCase(letter);
        String upper = Character.toString(letter).toUpperCase(Locale.ROOT);
        if (title != letter || Character.isTitleCase(letter) || upper.length() == Character.charCount(letter)) {
            return Character.toString(title);
        }
        int capitals = Character.isUpperCase(upper.charAt(0)) ? 1 : 2;
        return upper.substring(0, capitals) + upper.substring(capitals).toLowerCase(Locale.ROOT);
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
