package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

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
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.NullUnless;
import dev.mullion.function.kernel.Prepared;
import dev.mullion.function.kernel.Preparer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** Counts, finds and collects the matches of a regular expression. */
final class RegexMatches {
    private RegexMatches() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> definitions = new ArrayList<>(RegexMatchesLoops.definitions());
        definitions.add(named("regexp_substr")
                .arguments(2)
                .doc("Gives the first match of a regular expression, or NULL if there is none or it is empty.")
                .example("regexp_substr('gate 12', '[0-9]+')")
                .scalar(call -> Call.of(
                        call.name(),
                        STRING,
                        new NullUnless(RegexMatchesLoops.isFilled(), RegexMatchesLoops.copy()),
                        Call.of(
                                "regexp_extract",
                                STRING,
                                RegexesLoops.extract(),
                                call.argument(0, STRING),
                                call.argument(1, STRING),
                                Literal.of(0)))));
        definitions.add(named("regexp_extract_all")
                .arguments(2, 3)
                .doc("Gives a group of every match, by default group 1, as an array. Group 0 is the whole match.")
                .example("regexp_extract_all('a1 b22', '[a-z]([0-9]+)')")
                .naming(Naming.withDefaults(2, "1"))
                .scalar(call -> Call.of(
                        call.name(),
                        new ArrayType(STRING, true),
                        new ExtractAll(),
                        call.argument(0, STRING),
                        call.argument(1, STRING),
                        call.count() == 3 ? call.argument(2, INT) : Literal.of(1))));
        return definitions;
    }

    static Regex compile(String regex) {
        return Regex.of(regex);
    }

    @Scalar(
            name = "regexp_count",
            returns = SqlType.INT,
            doc = "Counts the matches of a regular expression.",
            example = "regexp_count('a1 b22', '[0-9]+')")
    static int count(Bytes text, @Prepared("compile") Regex regex) {
        Matcher matcher = regex.matcher(text.toString());
        int count = 0;
        while (regex.find(matcher)) {
            count++;
        }
        return count;
    }

    @Scalar(
            name = "regexp_instr",
            returns = SqlType.INT,
            doc = "Gives the position of the first match, counted from 1 in UTF-16 units, or 0. "
                    + "As in Spark, a third argument has no effect.",
            example = "regexp_instr('gate 12', '[0-9]+')")
    static int position(
            Bytes text, @Prepared("compile") Regex regex, @Sql(value = SqlType.INT, orElse = "0") int group) {
        Matcher matcher = regex.matcher(text.toString());
        return regex.find(matcher) ? matcher.start() + 1 : 0;
    }

    @Loop
    static boolean isFilled(Bytes text) {
        return text.length() > 0;
    }

    @Loop
    static void copy(Bytes text, BytesBuilder out) {
        out.append(text);
    }

    private record ExtractAll() implements Kernel {
        private static final Preparer<Regex> PATTERNS = new Preparer<>(Regex::of);

        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            BytesVector texts = (BytesVector) arguments.column(0).flatten();
            IntVector groups = (IntVector) arguments.column(2).flatten();
            Preparer.Column<Regex> patterns =
                    PATTERNS.prepare(arguments.column(1), Nulls.union(texts.nulls(), groups.nulls(), size));
            boolean[] nulls = patterns.nulls();
            BytesBuilder matches = BatchLimit.text(size);
            int[] offsets = new int[size + 1];
            for (int row = 0; row < size; row++) {
                if (nulls == null || !nulls[row]) {
                    Regex regex = patterns.get(row);
                    Matcher matcher = regex.matcher(texts.get(row).toString());
                    while (regex.find(matcher)) {
                        matches.append(regex.group(matcher, groups.values()[row]));
                        matches.endRow();
                    }
                }
                offsets[row + 1] = matches.size();
            }
            return new ArrayVector(size, matches.build(null), offsets, nulls);
        }
    }
}
