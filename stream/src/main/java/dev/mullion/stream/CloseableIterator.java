package dev.mullion.stream;

import java.util.Iterator;

/** The elements of a running job. Closing it cancels the job, unless that has ended. */
public interface CloseableIterator<T> extends Iterator<T>, AutoCloseable {
    @Override
    void close();
}
