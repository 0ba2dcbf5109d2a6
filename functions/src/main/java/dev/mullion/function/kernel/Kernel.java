package dev.mullion.function.kernel;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import java.io.Serializable;

/**
 * Computes one column from argument columns. A kernel is immutable and shared by threads. Kernels that do the same
 * are equal, so write them as records. Most are derived from a {@link Loop} method; generic and variadic ones are
 * written on whole vectors.
 */
public interface Kernel extends Serializable {
    /** The result for each row of {@code arguments}, which has at least one. Its columns have any encoding. */
    Vector apply(Batch arguments, Failures failures);

    /** Whether a row can give null although none of its arguments is null and nothing failed. */
    default boolean addsNulls() {
        return false;
    }

    /** Whether a row with a null argument is known to give null, whatever its other arguments are. */
    default boolean passesNulls() {
        return false;
    }

    /** Whether a result can be far larger than the arguments. Such a result is not computed before a row needs it. */
    default boolean expands() {
        return false;
    }

    /** Whether it reads an argument that is a constant or a dictionary without copying a value for each row. */
    default boolean readsInPlace(int argument) {
        return false;
    }

    /** Whether it must be called for each row, even with the arguments of another, as a program's own code expects. */
    default boolean needsEachRow() {
        return false;
    }

    /** Whether it takes any number of arguments, and a call of it among them may be replaced by that call's own. */
    default boolean isAssociative() {
        return false;
    }
}
