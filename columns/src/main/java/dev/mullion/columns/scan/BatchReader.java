package dev.mullion.columns.scan;

import dev.mullion.columns.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Reads one piece of input from start to end, on one thread. */
public interface BatchReader extends AutoCloseable {
    /** The next rows, at least one, or null at the end. The reader never touches the batch's arrays again. */
    @Nullable
    Batch next();

    @Override
    default void close() {}
}
