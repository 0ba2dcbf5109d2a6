package dev.mullion.function.sketch;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.Invocation;

/** Reads the arguments that sketches share. */
final class Parameters {
    private Parameters() {}

    /** A constant that is not null. */
    static Number required(Invocation call, int index, DataType type) {
        if (call.constant(index, type) instanceof Number number) {
            return number;
        }
        throw Invocation.DATATYPE_MISMATCH
                .sub("UNEXPECTED_NULL")
                .error("Argument %d of %s must not be null.", index + 1, call.name());
    }

    /** A constant whole number from {@code least} up to the largest INT. */
    static int atLeast(Invocation call, int index, int least) {
        if (!call.type(index).isIntegral() && call.type(index) != ScalarType.NULL) {
            throw call.mismatch(index, "a whole number");
        }
        long value = required(call, index, ScalarType.BIGINT).longValue();
        if (value < least || value > Integer.MAX_VALUE) {
            throw outOfRange(call, index, "from " + least + " to " + Integer.MAX_VALUE);
        }
        return (int) value;
    }

    static MullionException outOfRange(Invocation call, int index, String range) {
        return Invocation.DATATYPE_MISMATCH
                .sub("VALUE_OUT_OF_RANGE")
                .error("Argument %d of %s must lie %s.", index + 1, call.name(), range);
    }
}
