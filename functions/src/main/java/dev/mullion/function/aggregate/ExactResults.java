package dev.mullion.function.aggregate;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.Nulls;
import java.math.BigInteger;

/** Builds a result of a BIGINT, decimal or interval type. A row that is not set is null. */
final class ExactResults {
    private static final Condition INTERVAL_OVERFLOW =
            new Condition("INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION", "22015");

    private final Layout layout;
    private final long[] highs;
    private final long[] lows;
    private final boolean[] nulls;

    ExactResults(DataType type, int size) {
        layout = type.layout();
        highs = new long[layout == Layout.INT128 ? size : 0];
        lows = new long[size];
        nulls = Growth.ensure(new boolean[0], size, true);
    }

    /** The error for a sum that is too large for {@code type}. */
    static MullionException sumOverflow(String function, DataType type) {
        return (type.isNumeric() ? Condition.ARITHMETIC_OVERFLOW : INTERVAL_OVERFLOW)
                .error("The values of %s add up to more than %s can hold.", function, type.sql())
                .hint("Use try_" + function + " to get NULL instead.");
    }

    void set(int row, long value) {
        set(row, value >> 63, value);
    }

    void set(int row, BigInteger value) {
        set(row, value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }

    FlatVector build() {
        int size = lows.length;
        boolean[] flags = Nulls.ifAny(nulls, size);
        return layout == Layout.INT128
                ? new Int128Vector(size, highs, lows, flags)
                : Words.toVector(layout, lows, size, flags);
    }

    private void set(int row, long high, long low) {
        if (layout == Layout.INT128) {
            highs[row] = high;
        }
        lows[row] = low;
        nulls[row] = false;
    }
}
