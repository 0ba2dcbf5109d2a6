package dev.mullion.function.kernel;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import java.io.Serializable;

/** Computes one OVER call. Functions that do the same are equal, so write them as records. */
public interface WindowFunction extends Serializable {
    /** The result for each of the rows, given the call's arguments in the same order. */
    Vector evaluate(SortedRows rows, Batch arguments);

    /** As {@link Aggregator#options}. */
    default String options() {
        return "";
    }
}
