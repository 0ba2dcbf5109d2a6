package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.TINYINT;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Integers;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import java.util.List;

/** Reads single bits of integers. */
final class Bits {
    private Bits() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("bit_count")
                        .doc("Counts the bits that are set in a boolean, or in an integer taken as a BIGINT.")
                        .example("bit_count(13)")
                        .scalar(call -> Call.of(
                                call.name(),
                                INT,
                                BitsLoops.count(),
                                call.type(0) == BOOLEAN
                                        ? Casts.explicit(call.argument(0), BIGINT, call.context())
                                        : integer(call))),
                named("bit_get", "getbit")
                        .arguments(2)
                        .doc("Gives one bit of an integer. Position 0 is the lowest.")
                        .example("bit_get(13, 2)")
                        .scalar(call -> Call.of(
                                call.name(),
                                TINYINT,
                                BitsLoops.get(Integers.bits(call.type(0))),
                                integer(call),
                                call.argument(1, INT))));
    }

    private static Expression integer(Invocation call) {
        if (!call.type(0).isIntegral() && call.type(0) != NULL) {
            throw call.mismatch(0, "an integer");
        }
        return call.argument(0, BIGINT);
    }

    @Loop
    static int count(long value) {
        return Long.bitCount(value);
    }

    @Loop
    static int get(long value, int position, @Fixed int bits) {
        if (position < 0 || position >= bits) {
            throw Condition.INVALID_PARAMETER_VALUE
                    .sub("BIT_POSITION_RANGE")
                    .error("There is no bit %d. This type has the bits 0 to %d.", position, bits - 1);
        }
        return (int) (value >>> position) & 1;
    }
}
