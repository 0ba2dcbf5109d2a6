package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.FLOAT;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;

/** Arithmetic on FLOAT and DOUBLE. It cannot overflow, but a divisor of zero is refused. */
final class FloatingArithmetic {
    private FloatingArithmetic() {}

    static Kernel kernel(Operator operator, DataType type) {
        boolean isFloat = type == FLOAT;
        return switch (operator) {
            case ADD -> isFloat ? FloatingArithmeticLoops.addFloats() : FloatingArithmeticLoops.add();
            case SUBTRACT -> isFloat ? FloatingArithmeticLoops.subtractFloats() : FloatingArithmeticLoops.subtract();
            case MULTIPLY -> isFloat ? FloatingArithmeticLoops.multiplyFloats() : FloatingArithmeticLoops.multiply();
            case DIVIDE -> FloatingArithmeticLoops.divide();
            case REMAINDER -> FloatingArithmeticLoops.mod(); // A remainder is exact, so it is the same for floats.
            case POSITIVE_REMAINDER -> isFloat ? FloatingArithmeticLoops.pmodFloats() : FloatingArithmeticLoops.pmod();
            case QUOTIENT -> throw new IllegalArgumentException("div takes no floating-point numbers");
        };
    }

    @Loop
    static double add(double a, double b) {
        return a + b;
    }

    @Loop
    static double subtract(double a, double b) {
        return a - b;
    }

    @Loop
    static double multiply(double a, double b) {
        return a * b;
    }

    @Loop
    static double divide(double a, double b) {
        Operator.checkDivisor(b == 0);
        return a / b;
    }

    @Loop
    static double mod(double a, double b) {
        Operator.checkModulus(b == 0);
        return a % b;
    }

    @Loop
    static double pmod(double a, double b) {
        double rest = mod(a, b);
        return rest < 0 ? (rest + b) % b : rest;
    }

    @Loop
    static float addFloats(float a, float b) {
        return a + b;
    }

    @Loop
    static float subtractFloats(float a, float b) {
        return a - b;
    }

    @Loop
    static float multiplyFloats(float a, float b) {
        return a * b;
    }

    @Loop
    static float pmodFloats(float a, float b) {
        float rest = (float) mod(a, b);
        return rest < 0 ? (rest + b) % b : rest;
    }
}
