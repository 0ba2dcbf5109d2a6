package dev.mullion.engine.source;

import java.io.Serializable;
import java.util.Optional;

/** Cuts a stream into the inputs of one query's triggers. One thread uses it. */
public interface TriggerSource extends AutoCloseable {
    /**
     * What one trigger reads.
     *
     * @param rows gives the rows and returns
     * @param offset how far the source has been read with these rows, as progress reports show it
     */
    record Input(StreamSource rows, String offset) {}

    /**
     * What has come since the last call, or empty if nothing has. It does not wait for more.
     *
     * @param limited whether the source's limit on the size of a trigger applies
     */
    Optional<Input> next(boolean limited) throws InterruptedException;

    /** All that {@link #seek} needs to go on after the inputs that have been given. */
    Serializable position();

    /** Before any other call, goes to a position that a source of the same table has given. */
    void seek(Serializable position);

    /** From now on, gives only what is available at this moment. */
    void endAtAvailable() throws InterruptedException;

    /** Whether more is sure to come soon although {@link #next} has nothing yet, so that it counts as available. */
    default boolean hasMoreComing() {
        return false;
    }

    /** Whether the stream itself has ended, and all of it has been taken. */
    default boolean hasEnded() {
        return false;
    }

    @Override
    default void close() {}
}
