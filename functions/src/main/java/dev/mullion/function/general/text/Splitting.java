package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;
import static dev.mullion.function.kernel.FunctionConditions.INVALID_INDEX_OF_ZERO;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Preparer;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Cuts strings at a separator. */
final class Splitting {
    private Splitting() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("split")
                        .arguments(2, 3)
                        .doc(
                                "Cuts a string at the matches of a regular expression, into at most so many parts if a positive limit is given.")
                        .example("split('a,b;c', '[,;]')")
                        .naming(Naming.withDefaults(2, "-1"))
                        .scalar(call -> Call.of(
                                call.name(),
                                new ArrayType(STRING, false),
                                new Split(),
                                call.argument(0, STRING),
                                call.argument(1, STRING),
                                call.count() == 3 ? call.argument(2, INT) : Literal.of(-1))),
                named("split_part")
                        .arguments(3)
                        .doc(
                                "Cuts a string at a separator and gives one part, or an empty string. 1 is the first and -1 the last.")
                        .example("split_part('a.b.c', '.', -1)")
                        .scalar(call -> Call.of(
                                call.name(),
                                STRING,
                                SplittingLoops.part(),
                                call.argument(0, STRING),
                                call.argument(1, STRING),
                                call.argument(2, INT))));
    }

    @Loop
    static void part(Bytes text, Bytes separator, int index, BytesBuilder out) {
        if (index == 0) {
            throw INVALID_INDEX_OF_ZERO.error("There is no part 0. The first is 1 and the last is -1.");
        }
        int before = index > 0 ? index - 1 : countParts(text, separator) + index;
        int start = text.start();
        for (; before > 0 && start <= text.end(); before--) {
            start = nextPart(text, start, separator);
        }
        if (before == 0 && start <= text.end()) {
            out.append(text.array(), start, endOfPart(text, start, separator));
        }
    }

    private static int countParts(Bytes text, Bytes separator) {
        int count = 0;
        for (int start = text.start(); start <= text.end(); start = nextPart(text, start, separator)) {
            count++;
        }
        return count;
    }

    private static int endOfPart(Bytes text, int start, Bytes separator) {
        int found = separator.length() == 0 ? -1 : Utf8.find(text, start, separator);
        return found < 0 ? text.end() : found;
    }

    /** Where the part after the one at {@code start} begins, which is beyond the text's end if there is none. */
    private static int nextPart(Bytes text, int start, Bytes separator) {
        int end = endOfPart(text, start, separator);
        return end == text.end() ? end + 1 : end + separator.length();
    }

    /** A regular expression, and its bytes if it only matches itself, which most separators do. */
    private record Separator(Regex regex, @Nullable Bytes plain) {
        static Separator of(String regex) {
            boolean isPlain = regex.chars().noneMatch(character -> ".$|()[{^?*+\\".indexOf(character) >= 0);
            return new Separator(Regex.of(regex), isPlain ? Bytes.of(regex) : null);
        }

        /** Adds at most {@code limit} parts to {@code out}, a row each. */
        void split(Bytes text, int limit, BytesBuilder out) {
            if (plain == null) {
                splitAtMatches(text.toString(), limit, out);
            } else {
                splitAt(plain, text, limit, out);
            }
            out.endRow();
        }

        /** An empty separator stands between any two characters. */
        private static void splitAt(Bytes separator, Bytes text, int limit, BytesBuilder out) {
            int start = text.start();
            for (int parts = 1; parts < limit && start < text.end(); parts++) {
                int end = separator.length() == 0 ? Utf8.next(text, start) : endOfPart(text, start, separator);
                if (end == text.end()) {
                    break;
                }
                out.append(text.array(), start, end);
                out.endRow();
                start = end + separator.length();
            }
            out.append(text.array(), start, text.end());
        }

        private void splitAtMatches(String text, int limit, BytesBuilder out) {
            Matcher matcher = regex.matcher(text);
            int start = 0;
            int parts = 1;
            while (parts < limit && regex.find(matcher)) {
                if (matcher.end() > 0) { // An empty match at the very start makes no part.
                    out.append(text.substring(start, matcher.start()));
                    out.endRow();
                    start = matcher.end();
                    parts++;
                }
            }
            out.append(text.substring(start));
        }
    }

    record Split() implements Kernel {
        private static final Preparer<Separator> SEPARATORS = new Preparer<>(Separator::of);

        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            BytesVector texts = (BytesVector) arguments.column(0).flatten();
            IntVector limits = (IntVector) arguments.column(2).flatten();
            Preparer.Column<Separator> separators =
                    SEPARATORS.prepare(arguments.column(1), Nulls.union(texts.nulls(), limits.nulls(), size));
            boolean[] nulls = separators.nulls();
            BytesBuilder parts = BatchLimit.text(size);
            int[] offsets = new int[size + 1];
            for (int row = 0; row < size; row++) {
                if (nulls == null || !nulls[row]) {
                    int limit = limits.values()[row];
                    separators.get(row).split(texts.get(row), limit > 0 ? limit : Integer.MAX_VALUE, parts);
                }
                offsets[row + 1] = parts.size();
            }
            return new ArrayVector(size, parts.build(null), offsets, nulls);
        }
    }
}
