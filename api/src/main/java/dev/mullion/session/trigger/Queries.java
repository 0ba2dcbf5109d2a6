package dev.mullion.session.trigger;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.session.SessionState;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.StreamingQueryManager;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts a session's streaming queries and keeps track of them. */
public final class Queries implements StreamingQueryManager {
    private static final Condition NAME_TAKEN = new Condition("STREAMING_QUERY_NAME_IN_USE", "42710");

    private final List<TriggerLoop> active = new ArrayList<>();
    private @Nullable MullionException failure;
    private boolean anyEnded;

    /** Starts the query, after {@code prepare}, which runs only if nothing refuses the query, and learns whether it resumes. */
    public synchronized StreamingQuery start(QuerySpec spec, SessionState session, Consumer<Boolean> prepare) {
        if (spec.name() != null && active.stream().anyMatch(query -> spec.name().equals(query.name()))) {
            throw NAME_TAKEN
                    .error("A query named %s is running already.", spec.name())
                    .hint("Stop it first.");
        }
        TriggerLoop query = new TriggerLoop(spec, session);
        query.start(prepare, () -> ended(query));
        active.add(query);
        return query;
    }

    private synchronized void ended(TriggerLoop query) {
        query.markEnded();
        active.remove(query);
        failure = query.exception().orElse(failure);
        anyEnded = true;
        notifyAll();
    }

    /** Also waits for their threads. */
    public void stopAll() {
        active().forEach(StreamingQuery::stop);
    }

    @Override
    public synchronized List<StreamingQuery> active() {
        return List.copyOf(active);
    }

    @Override
    public synchronized @Nullable StreamingQuery get(UUID id) {
        return active.stream()
                .filter(query -> query.id().equals(id))
                .findFirst()
                .orElse(null);
    }

    @Override
    public synchronized boolean awaitAnyTermination(long timeoutMillis) {
        boolean hasEnded = Waits.until(this, () -> anyEnded, timeoutMillis);
        if (failure != null) {
            throw failure;
        }
        return hasEnded;
    }

    @Override
    public synchronized void resetTerminated() {
        anyEnded = false;
        failure = null;
    }
}
