package dev.mullion.session;

import dev.mullion.columns.setting.Settings;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.catalog.WriteSpec;
import dev.mullion.planner.syntax.Relation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session's names and connectors as one query sees them.
 *
 * @param views the temporary ones, as they were when the query was written
 * @param database where a stored name without one is looked up
 * @param observer hears of what each name is found to be
 */
public record QueryCatalog(
        SessionState session, TemporaryViews views, Settings settings, String database, Observer observer)
        implements Catalog {
    /** Follows the analysis of a query. */
    public interface Observer {
        Observer NONE = new Observer() {};

        /** A stored table or view comes with its whole name. */
        default void foundView(List<String> name, View view) {}

        default void foundTemporaryFunction(String name) {}

        default boolean usesCacheOf(View view) {
            return true;
        }
    }

    public QueryCatalog observedBy(Observer other) {
        return new QueryCatalog(session, views, settings, database, other);
    }

    @Override
    public Catalog inDatabase(String other) {
        return new QueryCatalog(session, views, settings, other, observer);
    }

    @Override
    public Catalog under(Settings others) {
        return inDatabase(Stores.currentDatabase(others));
    }

    @Override
    public Catalog withoutTemporary() {
        return new QueryCatalog(session, new TemporaryViews(), settings, database, observer);
    }

    @Override
    public Optional<View> view(List<String> name) {
        Optional<View> view = views.find(name).or(() -> stored(name));
        view.ifPresent(found -> observer.foundView(
                found instanceof View.Stored(CatalogTable table) ? table.name().parts() : name, found));
        return view;
    }

    @Override
    public Optional<Relation> cached(View view) {
        return observer.usesCacheOf(view)
                ? session.caches().names().find(view).map(CheckedQuery::asInput)
                : Optional.empty();
    }

    @Override
    public List<String> viewNames() {
        Stream<String> global = views.names(true).stream().map(name -> TemporaryViews.GLOBAL_DATABASE + "." + name);
        Stream<String> stored =
                store().database(database).isPresent() ? store().tables(database).stream() : Stream.empty();
        return Stream.of(views.names(false).stream(), global, stored)
                .flatMap(names -> names)
                .toList();
    }

    @Override
    public boolean hasFormat(String format) {
        return session.connectors().formats().contains(format);
    }

    @Override
    public Table open(TableSpec spec) {
        return session.connectors().open(spec, settings);
    }

    @Override
    public Table open(CatalogTable table) {
        return session.stores().open(table, settings);
    }

    @Override
    public Optional<ConnectorTable> declare(ConnectorSpec spec) {
        return session.connectors().declare(spec, settings);
    }

    @Override
    public List<String> connectorNames() {
        return session.connectors().names();
    }

    @Override
    public TargetTable create(WriteSpec spec) {
        return session.connectors().create(spec, settings);
    }

    @Override
    public TargetTable create(CatalogTable table, SaveMode mode, List<@Nullable String> staticPartitions) {
        return session.stores().create(table, mode, staticPartitions, settings);
    }

    /** As in Spark, a temporary function comes before a built-in one, and a stored function after it. */
    @Override
    public Optional<FunctionDefinition> temporaryFunction(String name) {
        Optional<FunctionDefinition> temporary = views.function(name);
        temporary.ifPresent(found -> observer.foundTemporaryFunction(name));
        return temporary;
    }

    @Override
    public Optional<FunctionDefinition> function(String name) {
        Optional<FunctionDefinition> temporary = temporaryFunction(name);
        return temporary.isPresent() || Analyzer.isBuiltIn(name)
                ? temporary
                : store().function(QualifiedName.of(List.of(name.split("\\.", 3)), database))
                        .map(session.stores()::load);
    }

    /** {@code format.`path`} also has two parts, and no store is asked about a path unless the format names a database. */
    private Optional<View> stored(List<String> name) {
        QualifiedName qualified = QualifiedName.of(name, database);
        boolean isAbsent = TemporaryViews.isGlobal(name)
                || (name.size() == 2 && store().database(qualified.database()).isEmpty());
        return isAbsent ? Optional.empty() : store().table(qualified).map(View.Stored::new);
    }

    private Metastore store() {
        return session.stores().of(settings);
    }

    @Override
    public List<String> functionNames() {
        Stream<String> stored =
                store().database(database).isPresent() ? store().functions(database).stream() : Stream.empty();
        return Stream.concat(
                        views.functionNames().stream(),
                        stored.map(name -> String.join(".", new QualifiedName(database, name).parts())))
                .toList();
    }
}
