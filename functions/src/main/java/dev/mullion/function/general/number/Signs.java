package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.cast.Integers;
import dev.mullion.function.decimal.Decimals;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import java.util.List;

/** The functions that read or change the sign of a number or an interval. */
final class Signs {
    private Signs() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("negative")
                        .doc("Changes the sign of a number or an interval.")
                        .example("negative(3)")
                        .scalar(call ->
                                Arithmetic.onDatetimes("negative", call, false).orElseGet(() -> negate(call, false))),
                named("positive")
                        .doc("Gives a number or an interval as it is.")
                        .example("positive(3)")
                        .naming((name, arguments) -> "(+ " + arguments.getFirst() + ")")
                        .scalar(call ->
                                Arithmetic.onDatetimes("positive", call, false).orElseGet(() -> number(call))),
                named("abs")
                        .doc("Gives a number or an interval without its sign.")
                        .example("abs(-3)")
                        .scalar(call ->
                                Arithmetic.onDatetimes("abs", call, false).orElseGet(() -> negate(call, true))),
                named("sign", "signum")
                        .doc("Gives -1.0, 0.0 or 1.0 for a negative, zero or positive number or interval.")
                        .example("sign(-3)")
                        .naming((name, arguments) -> Naming.CALL.of(name.equals("sign") ? name : "SIGNUM", arguments))
                        .scalar(call -> Arithmetic.onDatetimes("sign", call, false)
                                .orElseGet(
                                        () -> Call.of("sign", DOUBLE, SignsLoops.sign(), call.argument(0, DOUBLE)))));
    }

    /** The first argument if it is a number of any type, and otherwise as a double. */
    static Expression number(Invocation call) {
        return call.type(0).isNumeric()
                ? call.argument(0)
                : call.tryArgument(0, DOUBLE).orElseThrow(() -> call.mismatch(0, "a number"));
    }

    /** Changes every sign, or for {@code abs} only a minus. */
    private static Expression negate(Invocation call, boolean abs) {
        Expression value = number(call);
        DataType type = value.type();
        boolean checked = call.context().ansi();
        Kernel kernel = switch (type.layout()) {
            case INT -> SignsLoops.negateInt(abs, Integers.bits(type), checked);
            case LONG -> SignsLoops.negateLong(abs, checked);
            case INT128 -> SignsLoops.negateWide(abs);
            default -> SignsLoops.negateDouble(abs);
        };
        return Call.of(abs ? "abs" : "negative", type, kernel, value);
    }

    @Loop
    static int negateInt(int value, @Fixed boolean abs, @Fixed int bits, @Fixed boolean checked) {
        return (int) IntegerArithmetic.result(abs ? Math.abs((long) value) : -(long) value, bits, checked);
    }

    @Loop
    static long negateLong(long value, @Fixed boolean abs, @Fixed boolean checked) {
        long negated = checked ? Math.negateExact(value) : -value;
        return abs ? Math.max(value, negated) : negated;
    }

    @Loop
    static Int128 negateWide(Int128 value, @Fixed boolean abs) {
        return abs && value.high() >= 0 ? value : Decimals.negate(value);
    }

    @Loop
    static double negateDouble(double value, @Fixed boolean abs) {
        return abs ? Math.abs(value) : -value;
    }

    @Loop
    static double sign(double value) {
        return Math.signum(value);
    }
}
