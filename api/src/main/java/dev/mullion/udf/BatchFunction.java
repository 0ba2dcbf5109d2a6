package dev.mullion.udf;

import dev.mullion.columns.vector.Batch;
import java.io.Serializable;

/** A function from rows to any number of rows, the Java form of {@code mapInPandas}. Several threads call it at once. */
@FunctionalInterface
public interface BatchFunction extends Serializable {
    /** The columns are flat. Their arrays must not be changed, and may be longer than the batch. */
    Batch apply(Batch rows) throws Exception;
}
