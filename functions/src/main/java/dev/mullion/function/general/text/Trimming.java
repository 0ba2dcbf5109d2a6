package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Cancellation;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import java.util.List;

/** Removes spaces, or other given characters, from the ends of a string. */
final class Trimming {
    private Trimming() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                define("trim", "BOTH", "both ends", true, true),
                define("ltrim", "LEADING", "the start", true, false),
                define("rtrim", "TRAILING", "the end", false, true),
                named("btrim")
                        .arguments(1, 2)
                        .doc("Removes spaces from both ends of a string, or else any of the characters given after it.")
                        .example("btrim('*a*', '*')")
                        .scalar(call ->
                                bind(new Invocation("trim", call.arguments().reversed(), call.context()), true, true)));
    }

    private static FunctionDefinition define(
            String name, String keyword, String place, boolean leading, boolean trailing) {
        return named(name)
                .arguments(1, 2)
                .doc("Removes spaces from " + place + " of a string, or else any of the characters given before it.")
                .example(name + "('*', '*a*')")
                .naming((called, arguments) -> arguments.size() == 1
                        ? Naming.CALL.of(called, arguments)
                        : "TRIM(" + keyword + " " + arguments.get(0) + " FROM " + arguments.get(1) + ")")
                .scalar(call -> bind(call, leading, trailing));
    }

    private static Expression bind(Invocation call, boolean leading, boolean trailing) {
        return call.count() == 1
                ? Call.of(call.name(), STRING, TrimmingLoops.spaces(leading, trailing), call.argument(0, STRING))
                : Call.of(
                        call.name(),
                        STRING,
                        TrimmingLoops.characters(leading, trailing),
                        call.argument(0, STRING),
                        call.argument(1, STRING));
    }

    @Loop
    static void spaces(Bytes text, @Fixed boolean leading, @Fixed boolean trailing, BytesBuilder out) {
        int start = text.start();
        int end = text.end();
        while (leading && start < end && text.array()[start] == ' ') {
            start++;
        }
        while (trailing && start < end && text.array()[end - 1] == ' ') {
            end--;
        }
        out.append(text.array(), start, end);
    }

    @Loop
    static void characters(
            Bytes unwanted, Bytes text, @Fixed boolean leading, @Fixed boolean trailing, BytesBuilder out) {
        int start = text.start();
        while (leading && start < text.end() && isAmong(text, start, unwanted)) {
            start = Utf8.next(text, start);
        }
        out.append(text.array(), start, trailing ? endOfKept(text, start, unwanted) : text.end());
    }

    /** Other text than ASCII is read forward, since a broken character has no start that can be found from its end. */
    private static int endOfKept(Bytes text, int start, Bytes unwanted) {
        if (Utf8.isAscii(text)) {
            int end = text.end();
            while (end > start && isAmong(text, end - 1, unwanted)) {
                end--;
            }
            return end;
        }
        int end = start;
        for (int position = start; position < text.end(); position = Utf8.next(text, position)) {
            if (!isAmong(text, position, unwanted)) {
                end = Utf8.next(text, position);
            }
        }
        return end;
    }

    private static boolean isAmong(Bytes text, int position, Bytes characters) {
        Cancellation.checkBeside(characters.length());
        Bytes character = new Bytes(text.array(), position, Utf8.next(text, position));
        return Utf8.find(characters, characters.start(), character) >= 0;
    }
}
