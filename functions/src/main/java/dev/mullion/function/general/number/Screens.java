package dev.mullion.function.general.number;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Int128;
import dev.mullion.function.cast.Integers;
import dev.mullion.function.decimal.Decimals;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.Screened;

/** Finds the overflows and the divisors of zero before arithmetic does. See {@link Screened}. */
final class Screens {
    private Screens() {}

    /** The kernel of an operator on operands of this layout, behind its test. */
    static Kernel around(Kernel kernel, Operator operator, DataType type) {
        Kernel test = switch (type.layout()) {
            case INT -> ScreensLoops.takesInts(operator, Integers.bits(type));
            case LONG -> ScreensLoops.takesLongs(operator);
            default -> ScreensLoops.dividesDoubles();
        };
        return new Screened(test, kernel);
    }

    @Loop
    static boolean takesInts(int a, int b, @Fixed Operator operator, @Fixed int bits) {
        return switch (operator) {
            case ADD -> Integers.fits((long) a + b, bits);
            case SUBTRACT -> Integers.fits((long) a - b, bits);
            case MULTIPLY -> Integers.fits((long) a * b, bits);
            default -> b != 0;
        };
    }

    @Loop
    static boolean takesLongs(long a, long b, @Fixed Operator operator) {
        return switch (operator) {
            case ADD -> (a + b < a) == (b < 0);
            case SUBTRACT -> (a - b > a) == (b < 0);
            case MULTIPLY -> Decimals.multiply(a, b).fitsLong();
            default -> b != 0;
        };
    }

    @Loop
    static boolean dividesDoubles(double a, double b) {
        return b != 0;
    }

    @Loop
    static boolean dividesDecimals(Int128 a, Int128 b) {
        return !DecimalArithmetic.isZero(b);
    }
}
