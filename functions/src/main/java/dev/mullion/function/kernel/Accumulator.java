package dev.mullion.function.kernel;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;

/**
 * The state of one aggregate for many groups, in arrays indexed by group number. GROUP BY, time windows and OVER all
 * use it. One thread uses it at a time. A group that took no row is empty, and merging an empty group changes nothing.
 */
public interface Accumulator {
    /** Makes sure that the groups below {@code groups} exist. Growing is amortized, and the first call is exact. */
    void ensureGroups(int groups);

    /** Adds row {@code i} of {@code arguments} to group {@code groups[i]}, in order. */
    void add(int[] groups, Batch arguments);

    /**
     * For {@code i} from 0 up to {@code count}, in order, adds the rows of {@code source}'s group {@code from[i]} after
     * those of this accumulator's group {@code into[i]}. The source comes from the same aggregator and is left as it
     * is. It may be this accumulator, and then each step sees the steps before it. A step takes constant time,
     * or for a sketch or a tally time in proportion to its size.
     */
    void merge(int[] into, Accumulator source, int[] from, int count);

    /** The state of the first {@code groups} groups, a row each. It may share arrays, so use it before the next change. */
    Batch write(int groups);

    /** The result of the first {@code groups} groups. It may share arrays, so nothing is added or merged afterwards. */
    Vector result(int groups);
}
