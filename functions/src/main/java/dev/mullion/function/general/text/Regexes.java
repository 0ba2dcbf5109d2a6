package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.formats.lines.TextErrors.shown;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Prepared;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;

/** The functions that take a regular expression, in Java's syntax. */
final class Regexes {
    private static final Condition INVALID_REGEXP_REPLACE = new Condition("INVALID_REGEXP_REPLACE", "22023");

    private Regexes() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("rlike", "regexp", "regexp_like")
                        .arguments(2)
                        .doc("Tells whether a regular expression matches somewhere in a string.")
                        .example("'gate 12' RLIKE '[0-9]+'")
                        .naming((name, arguments) -> Naming.CALL.of(name.toUpperCase(Locale.ROOT), arguments))
                        .scalar(call -> Call.of(
                                call.name(),
                                BOOLEAN,
                                RegexesLoops.matches(),
                                call.argument(0, STRING),
                                call.argument(1, STRING))),
                named("regexp_extract")
                        .arguments(2, 3)
                        .doc(
                                "Gives a group of the first match, by default group 1, or an empty string. Group 0 is the whole match.")
                        .example("regexp_extract('gate 12', '([a-z]+) ([0-9]+)', 2)")
                        .naming(Naming.withDefaults(2, "1"))
                        .scalar(call -> Call.of(
                                call.name(),
                                STRING,
                                RegexesLoops.extract(),
                                call.argument(0, STRING),
                                call.argument(1, STRING),
                                call.count() == 3 ? call.argument(2, INT) : Literal.of(1))),
                named("regexp_replace")
                        .arguments(3, 4)
                        .doc(
                                "Replaces each match, from a position or from the start. In the replacement, $1 is group 1.")
                        .example("regexp_replace('gate 12', '([0-9]+)', '<$1>')")
                        .naming(Naming.withDefaults(3, "1"))
                        .scalar(Regexes::bindReplace));
    }

    static Regex compile(String regex) {
        return Regex.of(regex);
    }

    private static Expression bindReplace(Invocation call) {
        Integer from = call.count() == 4 ? (Integer) call.constant(3, INT) : Integer.valueOf(1);
        if (from != null && from < 1) {
            throw Invocation.DATATYPE_MISMATCH
                    .sub("VALUE_OUT_OF_RANGE")
                    .error("The position for regexp_replace must be 1 or more, not %d.", from);
        }
        return Call.of(
                call.name(),
                STRING,
                RegexesLoops.replace(),
                call.argument(0, STRING),
                call.argument(1, STRING),
                call.argument(2, STRING),
                new Literal(from, INT));
    }

    @Loop
    static boolean matches(Bytes text, @Prepared("compile") Regex regex) {
        return regex.find(regex.matcher(text.toString()));
    }

    @Loop
    static void extract(Bytes text, @Prepared("compile") Regex regex, int group, BytesBuilder out) {
        Matcher matcher = regex.matcher(text.toString());
        if (regex.find(matcher)) {
            out.append(regex.group(matcher, group));
        }
    }

    @Loop
    static void replace(Bytes text, @Prepared("compile") Regex regex, Bytes replacement, int from, BytesBuilder out) {
        String source = text.toString();
        if (from > Math.max(source.length(), 1)) {
            out.append(text);
            return;
        }
        Matcher matcher = regex.matcher(source.substring(from - 1));
        String template = replacement.toString();
        StringBuilder result = new StringBuilder().append(source, 0, from - 1);
        long references = 0;
        for (int at = template.indexOf('$'); at >= 0; at = template.indexOf('$', at + 1)) {
            references++;
        }
        try {
            while (regex.find(matcher)) {
                BatchLimit.check(result.length() + references * (matcher.end() - matcher.start()), 1);
                matcher.appendReplacement(result, template);
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw INVALID_REGEXP_REPLACE.error(
                    "%s cannot replace a match of %s: %s.", shown(template), regex, e.getMessage());
        }
        out.append(matcher.appendTail(result).toString());
    }
}
