package dev.mullion.streaming;

/** Takes the rows of each trigger as a whole. */
public interface BatchWriter<T> {
    /** Takes rows that can be read, any number of times, until it returns. An exception ends the query. */
    void write(T rows, long batchId) throws Exception;
}
