package dev.mullion.function.kernel;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import java.io.Serializable;
import java.util.Optional;

/** Makes the accumulators of one bound aggregate. Aggregators that do the same are equal, so write them as records. */
public interface Aggregator extends Serializable {
    /** An accumulator with no groups. */
    Accumulator create();

    /**
     * An accumulator whose groups are the rows of {@code state}, which {@link Accumulator#write} gave, though perhaps
     * in another order or encoding. It serves only as the source of a merge, so it may share the batch's arrays.
     */
    Accumulator read(Batch state);

    /** The number of columns in the state. */
    int stateWidth();

    /** The constants that are not among the call's arguments and that its stored state depends on. Checkpoints hold this. */
    default String options() {
        return "";
    }

    /** Whether the result depends on the order of the rows, as for {@code first} and {@code collect_list}. */
    default boolean isOrderSensitive() {
        return false;
    }

    /** The result for each of at least one frame of the rows, if there is a better way to them than merging. */
    default Optional<Vector> overFrames(Batch arguments, Ranges frames) {
        return Optional.empty();
    }

    /** As {@link #overFrames}, for ranges of {@code groups}, which are groups of {@code source}. */
    default Optional<Vector> overGroups(Accumulator source, int[] groups, Ranges ranges) {
        return Optional.empty();
    }
}
