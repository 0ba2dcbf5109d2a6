package dev.mullion.stream.function;

import java.io.IOException;

/** Writes the elements that reach one instance of a {@link Sink}. It is closed however the job ends. */
public interface SinkWriter<T> extends AutoCloseable {
    void write(T element, Context context) throws IOException, InterruptedException;

    /** Is called with false at each checkpoint, which then counts the elements so far as written, and with true at the end. */
    void flush(boolean endOfInput) throws IOException, InterruptedException;

    /** The times of the element in hand. */
    interface Context extends SinkFunction.Context {}
}
