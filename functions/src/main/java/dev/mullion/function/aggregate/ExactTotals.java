package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.FlatVector;
import java.math.BigInteger;

/**
 * Sums of integers that never overflow. Only a finished sum is checked against its type, so whether a query fails
 * does not depend on the order in which rows and partial sums meet.
 */
sealed interface ExactTotals extends Totals permits LongTotals, WideTotals {
    /** Undoes {@link #add}. */
    void subtract(int[] groups, FlatVector values);

    /** Whether {@link #low} is the whole sum. It may be false for a small sum that was once large. */
    boolean fitsLong(int group);

    /** The low 64 bits of the sum. */
    long low(int group);

    BigInteger get(int group);
}
