package dev.mullion.streaming;

import org.jspecify.annotations.Nullable;

/** Takes the rows of a streaming query one by one. The rows of a trigger are one partition, numbered 0. */
public interface ForeachWriter<T> {
    /** Begins a trigger, and says whether its rows are wanted. */
    default boolean open(long partitionId, long batchId) throws Exception {
        return true;
    }

    /** Takes a row. An exception ends the query. */
    void process(T row) throws Exception;

    /** Ends each trigger for which {@link #open} has returned, with the failure that cut it short, if any. */
    default void close(@Nullable Throwable failure) throws Exception {}
}
