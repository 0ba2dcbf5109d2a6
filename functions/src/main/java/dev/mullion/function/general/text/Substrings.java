package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import java.util.List;

/** Measures, cuts and pads text by characters, and binary values by bytes. */
final class Substrings {
    private static final Literal ALL = Literal.of(Integer.MAX_VALUE);

    private Substrings() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("length", "len", "char_length", "character_length")
                        .doc("Counts the characters of a string, or the bytes of a binary value.")
                        .example("length('día')")
                        .scalar(call -> Call.of(call.name(), INT, SubstringsLoops.length(isBinary(call)), text(call))),
                named("substring", "substr")
                        .arguments(2, 3)
                        .doc("Gives so many characters, or all, from a position. 1 is the first and -1 the last.")
                        .example("substring('window', 2, 3)")
                        .naming(Naming.withDefaults(2, String.valueOf(Integer.MAX_VALUE)))
                        .scalar(call ->
                                cut(call, call.argument(1, INT), call.count() == 3 ? call.argument(2, INT) : ALL)),
                named("left")
                        .arguments(2)
                        .doc("Gives the first so many characters.")
                        .example("left('window', 3)")
                        .scalar(call -> cut(call, Literal.of(1), call.argument(1, INT))),
                named("right")
                        .arguments(2)
                        .doc("Gives the last so many characters.")
                        .example("right('window', 3)")
                        .scalar(call -> Call.of(
                                "right",
                                STRING,
                                SubstringsLoops.right(),
                                call.argument(0, STRING),
                                call.argument(1, INT))),
                named("lpad")
                        .arguments(2, 3)
                        .doc(
                                "Brings a string to a length, by putting a filler or spaces before it or by cutting its end.")
                        .example("lpad('7', 3, '0')")
                        .naming(Naming.withDefaults(2, " "))
                        .scalar(call -> bindPad(call, true)),
                named("rpad")
                        .arguments(2, 3)
                        .doc(
                                "Brings a string to a length, by putting a filler or spaces after it or by cutting its end.")
                        .example("rpad('7', 3, '.')")
                        .naming(Naming.withDefaults(2, " "))
                        .scalar(call -> bindPad(call, false)),
                named("overlay")
                        .arguments(3, 4)
                        .doc(
                                "Writes the second string over the first from a position, in place of so many characters or of as many as it has.")
                        .example("overlay('window' PLACING 'll' FROM 3)")
                        .naming(Naming.withDefaults(3, "-1"))
                        .scalar(Substrings::bindOverlay));
    }

    private static boolean isBinary(Invocation call) {
        return call.type(0) == BINARY;
    }

    private static Expression text(Invocation call) {
        return isBinary(call) ? call.argument(0) : call.argument(0, STRING);
    }

    private static Expression cut(Invocation call, Expression from, Expression count) {
        Expression text = text(call);
        return Call.of(call.name(), text.type(), SubstringsLoops.substring(isBinary(call)), text, from, count);
    }

    private static Expression bindPad(Invocation call, boolean before) {
        boolean binary = isBinary(call) && (call.count() == 2 || call.type(2) == BINARY);
        DataType type = binary ? BINARY : STRING;
        Expression filler = call.count() == 3 ? call.argument(2, type) : new Literal(binary ? new byte[1] : " ", type);
        return Call.of(
                call.name(),
                type,
                SubstringsLoops.pad(before, binary),
                call.argument(0, type),
                call.argument(1, INT),
                filler);
    }

    private static Expression bindOverlay(Invocation call) {
        DataType type = isBinary(call) ? BINARY : STRING;
        if (isBinary(call) != (call.type(1) == BINARY)) {
            throw call.mismatch(1, type.sql());
        }
        return Call.of(
                call.name(),
                type,
                SubstringsLoops.overlay(isBinary(call)),
                call.argument(0, type),
                call.argument(1, type),
                call.argument(2, INT),
                call.count() == 4 ? call.argument(3, INT) : Literal.of(-1));
    }

    @Loop
    static void overlay(Bytes text, Bytes cover, int from, int count, @Fixed boolean binary, BytesBuilder out) {
        substring(text, 1, from - 1, binary, out);
        out.append(cover);
        substring(text, from + (count < 0 ? length(cover, binary) : count), Integer.MAX_VALUE, binary, out);
    }

    @Loop
    static int length(Bytes text, @Fixed boolean binary) {
        return binary ? text.length() : Utf8.count(text, text.end());
    }

    @Loop
    static void substring(Bytes text, int from, int count, @Fixed boolean binary, BytesBuilder out) {
        long first = from < 0 ? (long) length(text, binary) + from : Math.max(from - 1, 0);
        int start = skip(text, text.start(), first, binary);
        // Positions before the start of the text use up some of the count.
        out.append(text.array(), start, skip(text, start, count + Math.min(first, 0), binary));
    }

    @Loop
    static void right(Bytes text, int count, BytesBuilder out) {
        if (count > 0) {
            substring(text, -count, count, false, out);
        }
    }

    @Loop
    static void pad(
            Bytes text, int length, Bytes filler, @Fixed boolean before, @Fixed boolean binary, BytesBuilder out) {
        long missing = (long) length - length(text, binary);
        if (missing <= 0 || filler.length() == 0) {
            substring(text, 1, length, binary, out);
            return;
        }
        int unit = length(filler, binary);
        out.reserve(text.length() + Math.ceilDiv(missing, unit) * filler.length());
        if (!before) {
            out.append(text);
        }
        for (; missing > 0; missing -= unit) {
            out.append(filler.array(), filler.start(), skip(filler, filler.start(), missing, binary));
        }
        if (before) {
            out.append(text);
        }
    }

    private static int skip(Bytes text, int from, long count, boolean binary) {
        return binary ? Math.clamp(from + count, from, text.end()) : Utf8.skip(text, from, Math.max(count, 0));
    }
}
