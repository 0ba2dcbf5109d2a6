package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.BIGINT;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.function.cast.Integers;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;

/** Arithmetic on integers. Unless it is checked, it wraps around. */
final class IntegerArithmetic {
    private static final Condition SMALL_OVERFLOW = new Condition("BINARY_ARITHMETIC_OVERFLOW", "22003");

    private IntegerArithmetic() {}

    static Kernel kernel(Operator operator, DataType type, boolean checked) {
        boolean isLong = type == BIGINT;
        int bits = Integers.bits(type);
        return switch (operator) {
            case ADD ->
                isLong ? IntegerArithmeticLoops.addLongs(checked) : IntegerArithmeticLoops.addInts(bits, checked);
            case SUBTRACT ->
                isLong
                        ? IntegerArithmeticLoops.subtractLongs(checked)
                        : IntegerArithmeticLoops.subtractInts(bits, checked);
            case MULTIPLY ->
                isLong
                        ? IntegerArithmeticLoops.multiplyLongs(checked)
                        : IntegerArithmeticLoops.multiplyInts(bits, checked);
            case QUOTIENT -> IntegerArithmeticLoops.quotient(checked);
            case REMAINDER -> isLong ? IntegerArithmeticLoops.modLongs() : IntegerArithmeticLoops.modInts();
            case POSITIVE_REMAINDER -> isLong ? IntegerArithmeticLoops.pmodLongs() : IntegerArithmeticLoops.pmodInts();
            case DIVIDE -> throw new IllegalArgumentException("integers are divided as doubles");
        };
    }

    @Loop
    static int addInts(int a, int b, @Fixed int bits, @Fixed boolean checked) {
        return narrow((long) a + b, bits, checked);
    }

    @Loop
    static int subtractInts(int a, int b, @Fixed int bits, @Fixed boolean checked) {
        return narrow((long) a - b, bits, checked);
    }

    @Loop
    static int multiplyInts(int a, int b, @Fixed int bits, @Fixed boolean checked) {
        return narrow((long) a * b, bits, checked);
    }

    @Loop
    static int modInts(int a, int b) {
        Operator.checkModulus(b == 0);
        return a % b;
    }

    @Loop
    static int pmodInts(int a, int b) {
        int rest = modInts(a, b);
        return rest < 0 ? (rest + b) % b : rest;
    }

    @Loop
    static long addLongs(long a, long b, @Fixed boolean checked) {
        return checked ? Math.addExact(a, b) : a + b;
    }

    @Loop
    static long subtractLongs(long a, long b, @Fixed boolean checked) {
        return checked ? Math.subtractExact(a, b) : a - b;
    }

    @Loop
    static long multiplyLongs(long a, long b, @Fixed boolean checked) {
        return checked ? Math.multiplyExact(a, b) : a * b;
    }

    @Loop
    static long quotient(long a, long b, @Fixed boolean checked) {
        Operator.checkDivisor(b == 0);
        return checked ? Math.divideExact(a, b) : a / b;
    }

    @Loop
    static long modLongs(long a, long b) {
        Operator.checkModulus(b == 0);
        return a % b;
    }

    @Loop
    static long pmodLongs(long a, long b) {
        long rest = modLongs(a, b);
        return rest < 0 ? (rest + b) % b : rest;
    }

    private static int narrow(long exact, int bits, boolean checked) {
        long wrapped = Integers.wrap(exact, bits);
        if (checked && wrapped != exact) {
            throw overflow(bits == Integer.SIZE ? Condition.ARITHMETIC_OVERFLOW : SMALL_OVERFLOW, exact, bits);
        }
        return (int) wrapped;
    }

    /** The result of a function of one integer as a value of {@code bits} bits. */
    static long result(long exact, int bits, boolean checked) {
        long wrapped = Integers.wrap(exact, bits);
        if (checked && wrapped != exact) {
            throw overflow(Condition.ARITHMETIC_OVERFLOW, exact, bits);
        }
        return wrapped;
    }

    private static MullionException overflow(Condition condition, long exact, int bits) {
        return condition
                .error("The result %d does not fit in an integer of %d bits.", exact, bits)
                .hint("Cast an operand to BIGINT.");
    }
}
