package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import java.util.ArrayList;
import java.util.List;

/** Looks for one string in another. */
final class Searching {
    private Searching() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> definitions = new ArrayList<>(SearchingLoops.definitions());
        definitions.add(named("locate", "position")
                .arguments(2, 3)
                .doc(
                        "Gives the position, counted from 1, of the first string in the second, or 0. A third argument says where to start.")
                .example("locate('a', 'banana', 3)")
                .naming(Naming.withDefaults(2, "1"))
                .scalar(call -> Call.of(
                        call.name(),
                        INT,
                        new Locate(),
                        call.argument(0, STRING),
                        call.argument(1, STRING),
                        call.count() == 3 ? call.argument(2, INT) : Literal.of(1))));
        definitions.add(named("replace")
                .arguments(2, 3)
                .doc("Replaces each occurrence of the second string in the first by the third, or removes it.")
                .example("replace('a-b-c', '-', '+')")
                .naming(Naming.withDefaults(2, ""))
                .scalar(call -> Call.of(
                        call.name(),
                        STRING,
                        SearchingLoops.replace(),
                        call.argument(0, STRING),
                        call.argument(1, STRING),
                        call.count() == 3 ? call.argument(2, STRING) : Literal.of(""))));
        return definitions;
    }

    @Scalar(
            name = "contains",
            returns = SqlType.BOOLEAN,
            doc = "Tells whether the second string occurs in the first.",
            example = "contains('window', 'do')")
    static boolean contains(Bytes text, Bytes part) {
        return Utf8.find(text, text.start(), part) >= 0;
    }

    @Scalar(
            name = "startswith",
            returns = SqlType.BOOLEAN,
            doc = "Tells whether the first string starts with the second.",
            example = "startswith('window', 'win')")
    static boolean startsWith(Bytes text, Bytes part) {
        return Utf8.standsAt(text, text.start(), part);
    }

    @Scalar(
            name = "endswith",
            returns = SqlType.BOOLEAN,
            doc = "Tells whether the first string ends with the second.",
            example = "endswith('window', 'dow')")
    static boolean endsWith(Bytes text, Bytes part) {
        return Utf8.standsAt(text, text.end() - part.length(), part);
    }

    @Scalar(
            name = "instr",
            returns = SqlType.INT,
            doc = "Gives the position, counted from 1, of the second string in the first, or 0.",
            example = "instr('banana', 'n')")
    static int instr(Bytes text, Bytes part) {
        return locateFrom(part, text, 1);
    }

    @Loop
    static int locateFrom(Bytes part, Bytes text, int from) {
        if (from < 1 || part.length() == 0) {
            return from < 1 ? 0 : 1;
        }
        int found = Utf8.find(text, Utf8.skip(text, text.start(), from - 1L), part);
        return found < 0 ? 0 : Utf8.count(text, found) + 1;
    }

    @Loop
    static void replace(Bytes text, Bytes part, Bytes replacement, BytesBuilder out) {
        int copied = text.start();
        int found = part.length() == 0 ? -1 : Utf8.find(text, copied, part);
        for (; found >= 0; found = Utf8.find(text, copied, part)) {
            out.append(text.array(), copied, found);
            out.append(replacement);
            copied = found + part.length();
        }
        out.append(text.array(), copied, text.end());
    }

    /** A start that is null gives 0, whatever the strings are. */
    private record Locate() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            FlatVector found =
                    SearchingLoops.locateFrom().apply(arguments, failures).flatten();
            boolean[] nulls = new boolean[found.size()];
            for (int row = 0; row < nulls.length; row++) {
                nulls[row] = found.isNull(row) && !arguments.column(2).isNull(row);
            }
            return found.withNulls(Nulls.ifAny(nulls, nulls.length));
        }
    }
}
