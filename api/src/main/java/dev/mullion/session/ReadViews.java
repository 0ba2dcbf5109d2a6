package dev.mullion.session;

import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.catalog.View;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Notes the views that a query reads, so that it can let go of the others. If it kept them all, each view of a DataFrame
 * would keep the one that it has replaced, and so all their rows.
 */
final class ReadViews implements QueryCatalog.Observer {
    private final CachedNames cached;
    private final Set<List<String>> names = ConcurrentHashMap.newKeySet();

    /** The rows of a cached view hide what it reads, which is needed again once they are dropped. */
    private volatile boolean areComplete = true;

    private ReadViews(CachedNames cached) {
        this.cached = cached;
    }

    /** Runs the check with a catalog that afterwards has only the temporary views that were read. */
    static CheckedQuery narrowing(QueryCatalog catalog, Function<QueryCatalog, CheckedQuery> check) {
        ReadViews read = new ReadViews(catalog.session().caches().names());
        CheckedQuery query = check.apply(catalog.observedBy(read));
        if (read.areComplete) {
            catalog.views().keepOnly(read.names);
        }
        return query;
    }

    @Override
    public void foundView(List<String> name, View view) {
        names.add(name);
        if (areComplete && !(view instanceof View.Stored) && cached.find(view).isPresent()) {
            areComplete = false;
        }
    }
}
