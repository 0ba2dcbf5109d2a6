package dev.mullion.function.general.number;

import static dev.mullion.function.kernel.FunctionConditions.DIVIDE_BY_ZERO;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;

/** The arithmetic operations on two numbers. */
enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    QUOTIENT("div"),
    REMAINDER("%"),
    POSITIVE_REMAINDER("pmod");

    private static final Condition REMAINDER_BY_ZERO = new Condition("REMAINDER_BY_ZERO", "22012");

    final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    boolean divides() {
        return this == DIVIDE || this == QUOTIENT || isRemainder();
    }

    boolean isRemainder() {
        return this == REMAINDER || this == POSITIVE_REMAINDER;
    }

    static void checkDivisor(boolean isZero) {
        if (isZero) {
            throw new MullionException(DIVIDE_BY_ZERO, "Division by zero.").hint("try_divide gives NULL for it.");
        }
    }

    static void checkModulus(boolean isZero) {
        if (isZero) {
            throw new MullionException(REMAINDER_BY_ZERO, "Remainder of a division by zero.")
                    .hint("try_mod gives NULL for it.");
        }
    }
}
