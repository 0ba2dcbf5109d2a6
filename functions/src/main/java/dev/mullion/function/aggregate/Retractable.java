package dev.mullion.function.aggregate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;

/** An aggregate that skips rows with a null argument, and can take rows out of its state again. */
interface Retractable extends Aggregator {
    /** Whether retracting leaves no trace. Subtracting doubles would leave rounding errors, and NaN after infinity. */
    boolean isExact();

    /** Undoes {@link Accumulator#add}, if it is exact. A group left without values need not look empty. */
    void retract(Accumulator accumulator, int[] groups, Batch arguments);
}
