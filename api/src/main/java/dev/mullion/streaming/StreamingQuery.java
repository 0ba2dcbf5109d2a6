package dev.mullion.streaming;

import dev.mullion.columns.error.MullionException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A query that runs in the background until it is stopped, fails, or has taken all its input. Any thread may use it. */
public interface StreamingQuery {
    /** Tells it apart from other queries. */
    UUID id();

    /** Tells this run apart from others. */
    UUID runId();

    /** The one given with {@code queryName}, if any. */
    @Nullable
    String name();

    /** Whether it has not ended. */
    boolean isActive();

    /** What it is doing now. */
    StreamingQueryStatus status();

    /** That of the last trigger, or null before the first has ended. */
    @Nullable
    StreamingQueryProgress lastProgress();

    /** Those of the last triggers, oldest first. {@code spark.sql.streaming.numRecentProgressUpdates} says how many. */
    List<StreamingQueryProgress> recentProgress();

    /** The error that has ended it. Its condition is {@code STREAM_FAILED}, and its cause says what went wrong. */
    Optional<MullionException> exception();

    /** Waits for its end, and throws its {@link #exception} if it has one. */
    void awaitTermination();

    /** As {@link #awaitTermination()}, for at most this long. Says whether it has ended. */
    boolean awaitTermination(long timeoutMillis);

    /** Waits until the sink has the results of all the input that there is, and throws as {@link #awaitTermination()}. */
    void processAllAvailable();

    /** Ends it and waits for its threads. A trigger that is running is given up. */
    void stop();

    /** Prints the plan that it runs. */
    default void explain() {
        explain(false);
    }

    /** As {@link #explain()}, and if {@code extended} also the plan as it was written. */
    default void explain(boolean extended) {
        System.out.println(explainString(extended));
    }

    /** What {@link #explain(boolean)} prints. */
    String explainString(boolean extended);
}
