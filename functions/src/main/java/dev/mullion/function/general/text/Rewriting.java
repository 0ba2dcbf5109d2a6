package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.formats.lines.TextErrors.shown;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Prepared;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Changes some characters of a string and keeps the others. */
final class Rewriting {
    /** Stands for a mask that is NULL, which leaves its kind of character as it is. */
    private static final int KEEP = -1;

    private Rewriting() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> definitions = new ArrayList<>(RewritingLoops.definitions());
        definitions.add(named("mask")
                .arguments(1, 5)
                .parameter("str")
                .parameter("upperChar", Literal.of("X"))
                .parameter("lowerChar", Literal.of("x"))
                .parameter("digitChar", Literal.of("n"))
                .parameter("otherChar", new Literal(null, STRING))
                .doc("Hides upper-case letters as X, lower-case ones as x and digits as n. Further arguments give "
                        + "other masks for these and one for all other characters, or NULL for none.")
                .example("mask('Card 4111', 'U', NULL)")
                .naming(Naming.withDefaults(1, "X", "x", "n", "NULL"))
                .scalar(call -> Call.of(
                        call.name(),
                        STRING,
                        RewritingLoops.mask(
                                maskOf(call, 1, 'X'),
                                maskOf(call, 2, 'x'),
                                maskOf(call, 3, 'n'),
                                maskOf(call, 4, KEEP)),
                        call.exactly(0, STRING))));
        return definitions;
    }

    private static int maskOf(Invocation call, int index, int usual) {
        if (index >= call.count()) {
            return usual;
        }
        if (call.type(index) != STRING && call.type(index) != NULL) {
            throw call.mismatch(index, STRING.sql());
        }
        if (!(call.constant(index, STRING) instanceof String mask)) {
            return KEEP;
        }
        if (mask.length() != 1) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("INPUT_SIZE_NOT_ONE")
                    .error("Argument %d of mask must be one character, not %s.", index + 1, shown(mask));
        }
        return mask.charAt(0);
    }

    @Loop
    static void mask(
            Bytes text, @Fixed int upper, @Fixed int lower, @Fixed int digit, @Fixed int other, BytesBuilder out) {
        for (int position = text.start(); position < text.end(); position = Utf8.next(text, position)) {
            int character = Utf8.codePointAt(text, position);
            // Spark looks at UTF-16 units, so a character beyond U+FFFF is two of no kind.
            int units = Character.charCount(character);
            int mask = switch (units == 1 ? Character.getType(character) : Character.SURROGATE) {
                case Character.UPPERCASE_LETTER -> upper;
                case Character.LOWERCASE_LETTER -> lower;
                case Character.DECIMAL_DIGIT_NUMBER -> digit;
                default -> other;
            };
            Utf8.append(mask == KEEP ? character : mask, out);
            if (mask != KEEP && units == 2) {
                Utf8.append(mask, out);
            }
        }
    }

    @Scalar(
            name = "translate",
            returns = SqlType.STRING,
            doc = "Replaces each character that is in the second string by the one at its place in the third, "
                    + "or drops it if there is none.",
            example = "translate('2024-02-29 Z', '-Z', '/')")
    static void translate(
            Bytes text, @Prepared("places") Places from, @Prepared("codePoints") int[] to, BytesBuilder out) {
        for (int position = text.start(); position < text.end(); position = Utf8.next(text, position)) {
            int character = Utf8.codePointAt(text, position);
            int place = from.of(character);
            if (place < 0) {
                Utf8.append(character, out);
            } else if (place < to.length && to[place] != 0) { // Spark drops what would become U+0000.
                Utf8.append(to[place], out);
            }
        }
    }

    static Places places(String characters) {
        return new Places(codePoints(characters));
    }

    static int[] codePoints(String characters) {
        return characters.codePoints().toArray();
    }

    @Scalar(
            name = "quote",
            returns = SqlType.STRING,
            doc = "Puts a string in single quotes, with a backslash before each one in it. "
                    + "Backslashes stay as they are, so the result is not safe to put into a statement.",
            example = "quote(\"it's\")")
    static void quote(Bytes text, BytesBuilder out) {
        out.append((byte) '\'');
        for (int position = text.start(); position < text.end(); position++) {
            if (text.array()[position] == '\'') {
                out.append((byte) '\\');
            }
            out.append(text.array()[position]);
        }
        out.append((byte) '\'');
    }

    /** Where each character first stands in a list. */
    static final class Places {
        private final int[] ofAscii = new int[128];
        private final Map<Integer, Integer> ofOthers = new HashMap<>();

        Places(int[] characters) {
            Arrays.fill(ofAscii, -1);
            for (int place = characters.length - 1; place >= 0; place--) {
                if (characters[place] < ofAscii.length) {
                    ofAscii[characters[place]] = place;
                } else {
                    ofOthers.put(characters[place], place);
                }
            }
        }

        int of(int character) {
            return character < ofAscii.length ? ofAscii[character] : ofOthers.getOrDefault(character, -1);
        }
    }
}
