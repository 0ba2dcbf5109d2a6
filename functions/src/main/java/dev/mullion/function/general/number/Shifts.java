package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import java.util.List;

/** The shifts of an integer's bits. As in Java, the distance counts modulo the width of the type. */
final class Shifts {
    private Shifts() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                shift(
                        "shiftleft",
                        "<<",
                        "Moves the bits of an integer to the left.",
                        ShiftsLoops.leftInt(),
                        ShiftsLoops.leftLong()),
                shift(
                        "shiftright",
                        ">>",
                        "Moves the bits of an integer to the right, keeping its sign.",
                        ShiftsLoops.rightInt(),
                        ShiftsLoops.rightLong()),
                shift(
                        "shiftrightunsigned",
                        ">>>",
                        "Moves the bits of an integer to the right, filling in zeros.",
                        ShiftsLoops.unsignedInt(),
                        ShiftsLoops.unsignedLong()));
    }

    private static FunctionDefinition shift(String name, String symbol, String doc, Kernel ofInt, Kernel ofLong) {
        return named(name, symbol)
                .arguments(2)
                .doc(doc)
                .example(name + "(-8, 2)")
                .naming((called, arguments) ->
                        (called.equals(symbol) ? Naming.INFIX : Naming.CALL).of(called, arguments))
                .scalar(call -> {
                    DataType type = call.type(0) == BIGINT ? BIGINT : INT;
                    return Call.of(
                            symbol,
                            type,
                            type == BIGINT ? ofLong : ofInt,
                            call.argument(0, type),
                            call.argument(1, INT));
                });
    }

    @Loop
    static int leftInt(int value, int distance) {
        return value << distance;
    }

    @Loop
    static long leftLong(long value, int distance) {
        return value << distance;
    }

    @Loop
    static int rightInt(int value, int distance) {
        return value >> distance;
    }

    @Loop
    static long rightLong(long value, int distance) {
        return value >> distance;
    }

    @Loop
    static int unsignedInt(int value, int distance) {
        return value >>> distance;
    }

    @Loop
    static long unsignedLong(long value, int distance) {
        return value >>> distance;
    }
}
