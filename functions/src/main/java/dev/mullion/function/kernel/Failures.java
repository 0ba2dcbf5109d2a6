package dev.mullion.function.kernel;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.time.TimeException;
import org.jspecify.annotations.Nullable;

/** Deals with the rows that one call refuses. */
public record Failures(String function, OnFailure onFailure, UnparsedValues unparsed) {
    /** Raises the failure, or marks the row in {@code failed}, which it makes if need be, and returns that. */
    public boolean[] absorb(RuntimeException failure, int row, boolean @Nullable [] failed, int size) {
        if (!(explain(failure, function) instanceof MullionException error)) {
            throw failure;
        }
        if (onFailure == OnFailure.RAISE || error.isLimit()) {
            throw error;
        }
        if (onFailure == OnFailure.COUNTED_NULL) {
            unparsed.add(error);
        }
        boolean[] flags = failed == null ? new boolean[size] : failed;
        flags[row] = true;
        return flags;
    }

    /** A refusal by the time library or by exact arithmetic as a user's error, and anything else as it is. */
    public static RuntimeException explain(RuntimeException failure, String function) {
        if (failure instanceof TimeException refusal) {
            return new MullionException(
                    new Condition(refusal.condition(), refusal.sqlState()), String.valueOf(refusal.getMessage()));
        }
        if (failure instanceof ArithmeticException) {
            return Condition.ARITHMETIC_OVERFLOW.error("The result of %s is too large for its type.", function);
        }
        return failure;
    }
}
