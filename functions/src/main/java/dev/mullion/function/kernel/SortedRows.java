package dev.mullion.function.kernel;

/** One or more whole partitions of an OVER clause, end to end, each in its order. There may be millions of rows. */
public interface SortedRows {
    int size();

    /** The first row of each partition, and then {@link #size()}. */
    int[] partitionStarts();

    /** The first row of each run that is in one partition and equal in the ORDER BY keys, and then {@link #size()}. */
    int[] peerStarts();

    /** The frame of each row. */
    Ranges frames();
}
