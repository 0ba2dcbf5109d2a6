package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.expression.Call;
import dev.mullion.function.general.nested.ArrayOrder;
import dev.mullion.function.kernel.Loop;
import java.util.List;

/** Reverses strings, and hands arrays on. */
final class Reversal {
    private Reversal() {}

    static List<FunctionDefinition> definitions() {
        return List.of(named("reverse")
                .doc("Gives the characters of a string, or the elements of an array, from last to first.")
                .example("reverse(array(1, 2, 3))")
                .scalar(call -> call.type(0) instanceof ArrayType
                        ? ArrayOrder.reverse(call.argument(0))
                        : Call.of(call.name(), STRING, ReversalLoops.reverse(), call.argument(0, STRING))));
    }

    @Loop
    static void reverse(Bytes text, BytesBuilder out) {
        byte[] target = out.reserve(text.length());
        int end = out.position() + text.length();
        int start = text.start();
        while (start < text.end()) {
            int next = Utf8.next(text, start);
            System.arraycopy(text.array(), start, target, end - (next - text.start()), next - start);
            start = next;
        }
        out.advanceTo(end);
    }
}
