package dev.mullion.udf;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import java.io.Serializable;

/** A function of whole columns, the Java form of a scalar {@code pandas_udf}. Several threads call it at once. */
@FunctionalInterface
public interface VectorFunction extends Serializable {
    /**
     * A value for each row. The columns are flat, such as a {@code LongVector} for BIGINT. Their arrays must not be
     * changed, and may be longer than the batch.
     */
    Vector apply(Batch arguments) throws Exception;
}
