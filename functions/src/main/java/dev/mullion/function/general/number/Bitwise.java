package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import java.util.List;

/** The operators on the bits of integers. */
final class Bitwise {
    private Bitwise() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                infix("&", "Keeps the bits that are set in both integers.")
                        .scalar(call -> bind(call, BitwiseLoops.andInts(), BitwiseLoops.andLongs())),
                infix("|", "Keeps the bits that are set in either integer.")
                        .scalar(call -> bind(call, BitwiseLoops.orInts(), BitwiseLoops.orLongs())),
                infix("^", "Keeps the bits that are set in just one of two integers.")
                        .scalar(call -> bind(call, BitwiseLoops.xorInts(), BitwiseLoops.xorLongs())),
                named("~")
                        .doc("Flips every bit of an integer.")
                        .example("~5")
                        .naming((name, arguments) -> name + arguments.getFirst())
                        .scalar(Bitwise::flip));
    }

    private static FunctionDefinition.Builder infix(String symbol, String doc) {
        return named(symbol).arguments(2).doc(doc).example("6 " + symbol + " 3").naming(Naming.INFIX);
    }

    private static Expression bind(Invocation call, Kernel ofInts, Kernel ofLongs) {
        Operands operands = Operands.of(call, INT, call.context().onInvalid());
        if (!operands.type().isIntegral()) {
            throw Operands.mismatch(call, "integers");
        }
        return operands.call(call.name(), operands.type(), operands.type() == BIGINT ? ofLongs : ofInts);
    }

    private static Expression flip(Invocation call) {
        DataType type = call.type(0) == NULL ? INT : call.type(0);
        if (!type.isIntegral()) {
            throw call.mismatch(0, "an integer");
        }
        return Call.of(
                "~", type, type == BIGINT ? BitwiseLoops.flipLong() : BitwiseLoops.flipInt(), call.argument(0, type));
    }

    @Loop
    static int andInts(int a, int b) {
        return a & b;
    }

    @Loop
    static long andLongs(long a, long b) {
        return a & b;
    }

    @Loop
    static int orInts(int a, int b) {
        return a | b;
    }

    @Loop
    static long orLongs(long a, long b) {
        return a | b;
    }

    @Loop
    static int xorInts(int a, int b) {
        return a ^ b;
    }

    @Loop
    static long xorLongs(long a, long b) {
        return a ^ b;
    }

    @Loop
    static int flipInt(int value) {
        return ~value;
    }

    @Loop
    static long flipLong(long value) {
        return ~value;
    }
}
