package dev.mullion.session;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.planner.analyzer.CheckedQuery;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A session's cached queries, which stay until they are removed, and its checkpoints, which stay while they are in use. */
public final class Caches {
    private record Cached(StoredRows rows, String level) {}

    private final SessionState session;
    private final Map<CheckedQuery, Cached> cached = new ConcurrentHashMap<>();
    private final Map<Reference<StoredRows>, MemoryAccount> checkpoints = new ConcurrentHashMap<>();
    private final ReferenceQueue<StoredRows> unused = new ReferenceQueue<>();

    Caches(SessionState session) {
        this.session = session;
    }

    /** Does nothing if the query is cached already. */
    public synchronized void add(CheckedQuery query, String level) {
        refuseStream(query);
        if (!cached.containsKey(query)) {
            StoredRows rows = new StoredRows(session, query.content(), newAccount(), false);
            cached.put(query, new Cached(rows, level));
            query.readFrom(rows);
        }
    }

    public synchronized void remove(CheckedQuery query) {
        Cached removed = cached.remove(query);
        if (removed != null) {
            query.readFrom(null);
            removed.rows.discard();
        }
    }

    public void clear() {
        cached.keySet().forEach(this::remove);
    }

    public Optional<String> levelOf(CheckedQuery query) {
        return Optional.ofNullable(cached.get(query)).map(Cached::level);
    }

    /** After a write, drops the rows that it has outdated. They are computed again at their next use. */
    public void refresh() {
        cached.values().forEach(each -> each.rows.checkFiles());
    }

    public CheckedQuery checkpoint(CheckedQuery query, boolean eager) {
        refuseStream(query);
        return store(query, eager);
    }

    /** As {@link #checkpoint}, also for a stream that is known to end. */
    public CheckedQuery store(CheckedQuery query, boolean eager) {
        for (Reference<?> gone = unused.poll(); gone != null; gone = unused.poll()) {
            Objects.requireNonNull(checkpoints.remove(gone)).close();
        }
        MemoryAccount account = newAccount();
        StoredRows rows = new StoredRows(session, query, account, true);
        checkpoints.put(new WeakReference<>(rows, unused), account);
        if (eager) {
            rows.compute();
        }
        return session.check(() -> rows);
    }

    private static void refuseStream(CheckedQuery query) {
        if (query.isStream()) {
            throw Condition.UNSUPPORTED_FEATURE.error("The rows of a stream cannot be cached or checkpointed.");
        }
    }

    private MemoryAccount newAccount() {
        return session.runner().budget().open(session.context().settings());
    }
}
