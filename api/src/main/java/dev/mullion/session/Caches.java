package dev.mullion.session;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Notices;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Master;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.estimate.Estimates;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A session's cached queries, which stay until they are removed, and its checkpoints, which stay while they are in use. */
public final class Caches {
    private record Cached(StoredRows rows, String level) {}

    private static final long MOST_SHIPPED_ROWS = 1_000_000;

    private final SessionState session;
    private final Map<CheckedQuery, Cached> cached = new ConcurrentHashMap<>();

    private final CachedNames names = new CachedNames(this);

    Caches(SessionState session) {
        this.session = session;
    }

    public CachedNames names() {
        return names;
    }

    /** Computes the rows of a cached query now. */
    public void compute(CheckedQuery query) {
        Optional.ofNullable(cached.get(query)).ifPresent(found -> found.rows.compute());
    }

    /** Drops the rows that came from the table or view, or from such files, whether or not those seem changed. */
    public void forget(View view, Predicate<String> isChanged) {
        forgetReaders(read -> CachedNames.same(read, view));
        forgetFiles(isChanged);
    }

    /** The same for the files at or below a path. */
    public void forgetFilesAt(String location) {
        Path path = TableFiles.get().pathOf(location);
        forgetFiles(file -> TableFiles.get().holds(path, file));
    }

    private void forgetFiles(Predicate<String> isChanged) {
        cached.values().forEach(each -> each.rows.forgetIfFrom(isChanged));
    }

    private void forgetReaders(Predicate<View> test) {
        names.reading(test)
                .forEach(query -> Optional.ofNullable(cached.get(query)).ifPresent(found -> found.rows.forget()));
    }

    /** Does nothing if the query is cached already. */
    public synchronized void add(CheckedQuery query, String level) {
        refuseStream(query);
        if (!cached.containsKey(query) && isWorthShipping(query)) {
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
        names.clear();
        cached.keySet().forEach(this::remove);
    }

    public Optional<String> levelOf(CheckedQuery query) {
        return Optional.ofNullable(cached.get(query)).map(Cached::level);
    }

    /** After a write, drops the rows that it has outdated. They are computed again at their next use. */
    public void refresh() {
        names.removeOutdated();
        // Nothing shows whether the rows of a table in a database server have changed.
        forgetReaders(view -> view instanceof View.Stored(CatalogTable table)
                && !table.isView()
                && table.storage().location() == null);
        cached.values().forEach(each -> each.rows.checkFiles());
    }

    public Checkpoint checkpoint(CheckedQuery query, boolean eager) {
        refuseStream(query);
        return store(query, eager);
    }

    /** As {@link #checkpoint}, also for a stream that is known to end. */
    public Checkpoint store(CheckedQuery query, boolean eager) {
        return Checkpoint.of(query, eager, session, newAccount());
    }

    /** Cached rows lie in this process, and go to a cluster with every job that reads them. */
    private boolean isWorthShipping(CheckedQuery query) {
        boolean isWorth = session.context()
                        .settings()
                        .master()
                        .filter(Master.Flink.class::isInstance)
                        .isEmpty()
                || session.withPlan(query, (plan, context) -> new Estimates().rows(plan)) <= MOST_SHIPPED_ROWS;
        if (!isWorth) {
            Notices.tell(
                    "On a cluster, a query of an estimated %,d rows or more is not cached, but computed for each use.",
                    MOST_SHIPPED_ROWS);
        }
        return isWorth;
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
