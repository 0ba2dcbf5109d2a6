package dev.mullion.function.definition;

import dev.mullion.function.expression.Literal;

/** The two ways to make a function skip nulls: the IGNORE NULLS clause, and a last argument. */
public final class IgnoreNulls {
    private IgnoreNulls() {}

    /** Whether the call has the clause, or the literal true as argument {@code index}. */
    public static boolean of(Invocation call, int index) {
        if (call.count() <= index) {
            return call.ignoreNulls();
        }
        if (call.argument(index) instanceof Literal literal && literal.value() instanceof Boolean flag) {
            return flag || call.ignoreNulls();
        }
        throw Invocation.DATATYPE_MISMATCH
                .sub("UNEXPECTED_INPUT_TYPE")
                .error("Argument %d of %s must be the literal true or false.", index + 1, call.name());
    }
}
