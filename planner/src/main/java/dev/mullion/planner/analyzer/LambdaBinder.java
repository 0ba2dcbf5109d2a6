package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;

/** Binds the calls whose arguments include lambda functions. */
final class LambdaBinder {
    private static final Condition INVALID_CALL = new Condition("INVALID_LAMBDA_FUNCTION_CALL", "42K0D");

    private LambdaBinder() {}

    static MullionException misplaced() {
        return INVALID_CALL.sub("NON_HIGHER_ORDER_FUNCTION").error("This function does not take a lambda here.");
    }
}
