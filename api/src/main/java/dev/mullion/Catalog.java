package dev.mullion;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.StructType;
import dev.mullion.command.Alterations;
import dev.mullion.command.Commands;
import dev.mullion.command.Descriptions;
import dev.mullion.command.Inquiries;
import dev.mullion.command.Locations;
import dev.mullion.command.NamePattern;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.TypeSql;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Command.IfExists;
import dev.mullion.planner.syntax.TableClauses;
import dev.mullion.session.Faults;
import dev.mullion.session.Stores;
import dev.mullion.session.TemporaryViews;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session's databases, tables, views and functions. A name is read as SQL reads it, so it may have a database and
 * backquotes. In a pattern {@code *} is any text, and {@code |} parts alternatives.
 */
public final class Catalog {
    /** A stored database. */
    public record Database(String name, String catalog, String description, String locationUri) {}

    /**
     * A table or a view.
     *
     * @param catalog null for a temporary one
     * @param namespace its database, or empty for a temporary one that is not global
     * @param tableType MANAGED, EXTERNAL, VIEW or TEMPORARY
     */
    public record Table(
            String name,
            @Nullable String catalog,
            List<String> namespace,
            @Nullable String description,
            String tableType,
            boolean isTemporary) {}

    /** A column of a table or a view. */
    public record Column(
            String name, @Nullable String description, String dataType, boolean nullable, boolean isPartition) {}

    /** A function. As in Spark, a built-in one counts as temporary. Only a stored one has a catalog, a namespace and a class. */
    public record Function(
            String name,
            @Nullable String catalog,
            List<String> namespace,
            @Nullable String className,
            boolean isTemporary) {}

    private final Session session;

    Catalog(Session session) {
        this.session = session;
    }

    /** The only catalog, {@code spark_catalog}. */
    public String currentCatalog() {
        return QualifiedName.CATALOG;
    }

    /** Checks that the name is that of the only catalog. */
    public void setCurrentCatalog(String name) {
        execute(new Command.UseCatalog(name));
    }

    /** The name of the only catalog. */
    public List<String> listCatalogs() {
        return List.of(QualifiedName.CATALOG);
    }

    /** The database of names that give none. */
    public String currentDatabase() {
        return Stores.currentDatabase(session.state.context().settings());
    }

    /** As USE. */
    public void setCurrentDatabase(String name) {
        execute(new Command.UseDatabase(parts(name)));
    }

    /** All the databases, sorted by name. */
    public List<Database> listDatabases() {
        return listDatabases("*");
    }

    /** The databases whose names match. */
    public List<Database> listDatabases(String pattern) {
        return commands().store().databases().stream()
                .filter(NamePattern.of(pattern))
                .map(name -> getDatabase(QualifiedName.quoted(name)))
                .toList();
    }

    /** The database, which must exist. */
    public Database getDatabase(String name) {
        dev.mullion.planner.catalog.Database found = commands().database(parts(name));
        return new Database(
                found.name(),
                QualifiedName.CATALOG,
                found.comment(),
                Locations.shown(requireNonNull(found.location())));
    }

    /** Whether there is such a database. */
    public boolean databaseExists(String name) {
        return commands().store().database(Commands.databaseName(parts(name))).isPresent();
    }

    /** The tables and views of the current database, and then the temporary ones. */
    public List<Table> listTables() {
        return listTables(QualifiedName.quoted(currentDatabase()));
    }

    /** The tables and views of the database, and then the temporary ones. */
    public List<Table> listTables(String database) {
        return listTables(database, "*");
    }

    /** As {@link #listTables(String)}, those whose names match. */
    public List<Table> listTables(String database, String pattern) {
        Commands commands = commands();
        return new Inquiries(commands)
                .tables(parts(database), pattern).stream()
                        .flatMap(listed ->
                                commands.find(listed.parts()).map(view -> tableOf(listed.parts(), view)).stream())
                        .toList();
    }

    /** The table or view, which must exist. */
    public Table getTable(String name) {
        return tableOf(parts(name), commands().view(parts(name)));
    }

    /** As {@link #getTable(String)}, in that database. */
    public Table getTable(String database, String name) {
        return getTable(qualified(database, name));
    }

    /** Whether there is such a table or view. */
    public boolean tableExists(String name) {
        return commands().find(parts(name)).isPresent();
    }

    /** As {@link #tableExists(String)}, in that database. */
    public boolean tableExists(String database, String name) {
        return tableExists(qualified(database, name));
    }

    /** The columns of the table or view. */
    public List<Column> listColumns(String table) {
        Commands commands = commands();
        List<String> keys = commands.view(parts(table)) instanceof View.Stored(CatalogTable stored)
                ? stored.partitionColumns()
                : List.of();
        return commands.columns(parts(table)).stream()
                .map(column -> new Column(
                        column.name(),
                        column.comment(),
                        column.typeName(),
                        column.nullable(),
                        keys.contains(column.name())))
                .toList();
    }

    /** As {@link #listColumns(String)}, in that database. */
    public List<Column> listColumns(String database, String table) {
        return listColumns(qualified(database, table));
    }

    /** The built-in and temporary functions, and then those of the current database. */
    public List<Function> listFunctions() {
        return listFunctions(QualifiedName.quoted(currentDatabase()), "*");
    }

    /** The built-in and temporary functions whose names match, and then those of the database. */
    public List<Function> listFunctions(String database, String pattern) {
        Commands commands = commands();
        String stored = commands.database(parts(database)).name();
        Predicate<String> matches = NamePattern.of(pattern);
        return Stream.concat(
                        Stream.concat(
                                        Analyzer.builtInFunctions().keySet().stream(),
                                        session.state.views().functionNames().stream())
                                .distinct()
                                .sorted()
                                .filter(matches)
                                .map(List::of),
                        commands.store().functions(stored).stream()
                                .filter(matches)
                                .map(name -> List.of(stored, name)))
                .flatMap(name -> findFunction(name).stream())
                .toList();
    }

    /** The function, which must exist. */
    public Function getFunction(String name) {
        return findFunction(parts(name))
                .orElseThrow(() -> Condition.UNRESOLVED_ROUTINE.error("There is no function named %s.", name));
    }

    /** Whether there is such a function, be it built in, temporary or stored. */
    public boolean functionExists(String name) {
        return findFunction(parts(name)).isPresent();
    }

    /** Stores an external table of the Parquet files at {@code path}, and gives its rows. */
    @CanIgnoreReturnValue
    public DataFrame createTable(String name, String path) {
        return createTable(name, path, "parquet");
    }

    /** Stores an external table of the files of that format at {@code path}, and gives its rows. */
    @CanIgnoreReturnValue
    public DataFrame createTable(String name, String path, String format) {
        return createTable(name, format, new StructType(), "", Map.of("path", path));
    }

    /** Stores a table, which is external if the options have a {@code path}. An empty schema is taken from the data. */
    @CanIgnoreReturnValue
    public DataFrame createTable(
            String name, String format, StructType schema, String description, Map<String, String> options) {
        SourceOptions source = new SourceOptions();
        source.setFormat(format);
        options.forEach(source::put);
        List<CatalogColumn> columns = schema.fields().stream()
                .map(field -> new CatalogColumn(
                        field.name(),
                        SqlParser.parseType(TypeSql.of(field.type())),
                        field.nullable(),
                        null,
                        null,
                        null))
                .toList();
        TableClauses clauses = new TableClauses(
                columns,
                List.of(),
                source.chosenFormat(),
                source.with(),
                false,
                description.isEmpty() ? null : description,
                Map.of());
        execute(new Command.CreateTable(parts(name), IfExists.FAIL, false, clauses, null, null));
        return session.table(Commands.shown(commands().qualify(parts(name)).parts()));
    }

    /** Drops a temporary view and its cached rows. Returns whether there was one. */
    @CanIgnoreReturnValue
    public boolean dropTempView(String name) {
        return new Alterations(commands()).dropTemporary(List.of(viewName(name)));
    }

    /** As {@link #dropTempView}, for a global view, whose name is given without {@code global_temp}. */
    @CanIgnoreReturnValue
    public boolean dropGlobalTempView(String name) {
        return new Alterations(commands()).dropTemporary(List.of(TemporaryViews.GLOBAL_DATABASE, viewName(name)));
    }

    /** As MSCK REPAIR TABLE. */
    public void recoverPartitions(String table) {
        execute(new Command.Repair(parts(table), true, false));
    }

    /** Whether the table or view is cached, even if its rows are yet to be computed. */
    public boolean isCached(String table) {
        return session.state.caches().names().isCached(commands().view(parts(table)));
    }

    /** Keeps the rows of the table or view from their first use on. */
    public void cacheTable(String table) {
        cacheTable(table, StorageLevel.MEMORY_AND_DISK);
    }

    /** As {@link #cacheTable(String)}, at a level as in {@link DataFrame#persist(StorageLevel)}. */
    public void cacheTable(String table, StorageLevel level) {
        if (level != StorageLevel.NONE) {
            execute(new Command.Cache(parts(table), true, Map.of("storageLevel", level.name()), null));
        }
    }

    /** Frees the cached rows of the table or view. */
    public void uncacheTable(String table) {
        execute(new Command.Uncache(parts(table), false));
    }

    /** Frees all cached rows, also those of DataFrames. */
    public void clearCache() {
        execute(new Command.ClearCache());
    }

    /** Has what is cached of the table computed again at its next use. */
    public void refreshTable(String table) {
        execute(new Command.RefreshTable(parts(table)));
    }

    /** Has what is cached of the files at or below the path computed again at its next use. */
    public void refreshByPath(String path) {
        execute(new Command.RefreshPath(path));
    }

    private Optional<Function> findFunction(List<String> name) {
        String plain = name.getLast().toLowerCase(Locale.ROOT);
        if (name.size() == 1
                && (Analyzer.isBuiltIn(plain)
                        || session.state.views().function(plain).isPresent())) {
            return Optional.of(new Function(plain, null, List.of(), null, true));
        }
        Commands commands = commands();
        return commands.store()
                .function(commands.qualify(name))
                .map(found -> new Function(
                        plain, QualifiedName.CATALOG, List.of(found.name().database()), found.className(), false));
    }

    private static Table tableOf(List<String> name, View view) {
        return view instanceof View.Stored(CatalogTable table)
                ? new Table(
                        table.name().name(),
                        QualifiedName.CATALOG,
                        List.of(table.name().database()),
                        table.comment(),
                        Descriptions.typeOf(table),
                        false)
                : new Table(name.getLast(), null, name.subList(0, name.size() - 1), null, "TEMPORARY", true);
    }

    private static List<String> parts(String name) {
        return SqlParser.parseName(name);
    }

    /** Spark takes a view's name as it is here, and one in backquotes is taken too. */
    private static String viewName(String name) {
        return name.matches("`[^`]+`") ? parts(name).getFirst() : name;
    }

    private static String qualified(String database, String name) {
        return Commands.shown(List.of(database, name));
    }

    private void execute(Command command) {
        Faults.named(() -> commands().execute(command));
    }

    private Commands commands() {
        return new Commands(session.state, session.state.context());
    }
}
