package dev.mullion.engine.over;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import java.io.Serializable;

/** Computes columns for rows that come in order, from what it remembers of their partitions, which are numbered. */
interface Tracker {
    /** Makes a tracker that remembers nothing. */
    interface Factory extends Serializable {
        Tracker create();
    }

    /** What is remembered, as rows of which row {@code i} belongs to the partition {@code keys[i]}. */
    record Saved(int[] keys, Batch rows) {}

    /**
     * The columns for the next rows. A row's peers come in the same call.
     *
     * @param keys the partition of each row, a number below {@code keyCount}
     */
    Vector[] advance(int[] keys, int keyCount, Batch operands);

    /** What is remembered of the partitions that are {@code live}, which has a flag for each. Changes nothing. */
    Saved save(boolean[] live);

    /** Takes back the saved rows of some partitions, perhaps under other numbers. */
    void load(int[] keys, int keyCount, Batch rows);
}
