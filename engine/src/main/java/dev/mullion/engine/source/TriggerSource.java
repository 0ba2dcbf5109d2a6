package dev.mullion.engine.source;

import java.util.Map;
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

    /** All that it takes to go on after the inputs so far, and to repeat the last call of {@link #next}. It is stored. */
    Map<String, Long> position();

    /** Before any other call, goes to a position that a source of the same table has given. */
    void seek(Map<String, Long> position);

    /** After {@link #seek}, the same rows as the last call of {@link #next} before that position gave. */
    Optional<Input> again();

    /** Whether {@link #seek} and {@link #again} do as they say. If not, the rows that were on their way are lost. */
    default boolean canGoBack() {
        return true;
    }

    /** From now on, gives only what is available at this moment. */
    void endAtAvailable() throws InterruptedException;

    /**
     * Whether more is sure to come soon although {@link #next} has nothing yet, so that it counts as available. It is asked
     * only until {@link #hasEnded} has been true.
     */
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
