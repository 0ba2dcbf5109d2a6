package dev.mullion.session;

import dev.mullion.columns.error.Position;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.Database;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.syntax.Relation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** The tables and views that are cached by name. An entry holds while every name that it read still means the same. */
public final class CachedNames {
    private record Entry(
            View view, CheckedQuery rows, SessionState owner, Settings settings, Map<List<String>, View> read) {
        boolean isCurrent() {
            Catalog now =
                    new QueryCatalog(owner, owner.views(), settings, Database.DEFAULT, QueryCatalog.Observer.NONE);
            return read.entrySet().stream()
                    .allMatch(name -> now.view(name.getKey())
                            .filter(found -> same(found, name.getValue()))
                            .isPresent());
        }
    }

    /** A DataFrame that was cached as a view. Nothing else might free its rows once it is no view any more. */
    private record OfFrame(CheckedQuery rows, TemporaryViews views) {
        boolean isCurrent() {
            return views.all().anyMatch(view -> frameOf(view).equals(Optional.of(rows)));
        }
    }

    private final Caches caches;
    private final List<OfFrame> frames = new CopyOnWriteArrayList<>();
    private final List<Entry> entries = new CopyOnWriteArrayList<>();

    CachedNames(Caches caches) {
        this.caches = caches;
    }

    /** Caches what {@code name} means in that session, which is {@code view}, and gives the query of its rows. */
    public synchronized CheckedQuery add(SessionState owner, List<String> name, View view, String level) {
        CheckedQuery rows = frameOf(view).or(() -> find(view)).orElseGet(() -> newEntry(owner, name, view).rows);
        if (frameOf(view).isPresent() && caches.levelOf(rows).isEmpty()) {
            frames.add(new OfFrame(rows, owner.views()));
        }
        caches.add(rows, level);
        return rows;
    }

    public boolean isCached(View view) {
        return frameOf(view).or(() -> find(view)).flatMap(caches::levelOf).isPresent();
    }

    public void remove(View view) {
        frameOf(view).ifPresent(this::removeFrame);
        removeIf(entry -> same(entry.view, view));
    }

    Optional<CheckedQuery> find(View view) {
        return entries.stream()
                .filter(entry -> same(entry.view, view) && entry.isCurrent())
                .findFirst()
                .map(Entry::rows);
    }

    /** The queries of the entries that read such a table or view. */
    List<CheckedQuery> reading(Predicate<View> test) {
        return entries.stream()
                .filter(entry -> entry.read.values().stream().anyMatch(test))
                .map(Entry::rows)
                .toList();
    }

    public void removeOutdated() {
        removeIf(entry -> !entry.isCurrent());
        frames.stream().filter(frame -> !frame.isCurrent()).forEach(frame -> removeFrame(frame.rows));
    }

    void clear() {
        removeIf(entry -> true);
        frames.clear();
    }

    @SuppressWarnings("ReferenceEquality") // Two temporary views with one definition are still two views.
    static boolean same(View one, View other) {
        return one instanceof View.Stored ? one.equals(other) : one == other;
    }

    private Entry newEntry(SessionState owner, List<String> name, View view) {
        BindContext context = owner.context();
        Map<List<String>, View> read = new ConcurrentHashMap<>();
        Catalog catalog = owner.catalog(context).observedBy(new QueryCatalog.Observer() {
            @Override
            public void foundView(List<String> foundName, View found) {
                read.putIfAbsent(foundName, found);
            }

            @Override
            public boolean usesCacheOf(View other) {
                return !same(other, view);
            }
        });
        Entry entry = new Entry(
                view,
                CheckedQuery.of(new Relation.Table(name, null), catalog, context),
                owner,
                context.settings(),
                read);
        entries.add(entry);
        return entry;
    }

    private void removeFrame(CheckedQuery rows) {
        frames.removeIf(frame -> frame.rows.equals(rows));
        caches.remove(rows);
    }

    private void removeIf(Predicate<Entry> test) {
        for (Entry entry : entries) {
            if (test.test(entry) && entries.removeIf(other -> other.rows.equals(entry.rows))) {
                caches.remove(entry.rows);
            }
        }
    }

    /** The view of a DataFrame is cached when that DataFrame is. */
    private static Optional<CheckedQuery> frameOf(View view) {
        return view instanceof View.OfQuery(Relation.Checked(CheckedQuery query, Position place), Settings settings)
                ? Optional.of(query)
                : Optional.empty();
    }
}
