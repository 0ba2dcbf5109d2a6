package dev.mullion.streaming;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The streaming queries of a session. */
public interface StreamingQueryManager {
    /** Those that have not ended, oldest first. */
    List<StreamingQuery> active();

    /** The active query with that id, or null. */
    @Nullable
    StreamingQuery get(UUID id);

    /** As {@link #get(UUID)}. */
    default @Nullable StreamingQuery get(String id) {
        return get(UUID.fromString(id));
    }

    /** Waits until a query has ended since {@link #resetTerminated}, and throws its error if one has failed. */
    default void awaitAnyTermination() {
        awaitAnyTermination(Long.MAX_VALUE);
    }

    /** As {@link #awaitAnyTermination()}, for at most this long. Says whether one has ended. */
    @CanIgnoreReturnValue
    boolean awaitAnyTermination(long timeoutMillis);

    /** Forgets the queries that have ended. */
    void resetTerminated();
}
