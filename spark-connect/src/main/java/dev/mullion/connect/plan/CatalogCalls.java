package dev.mullion.connect.plan;

import dev.mullion.Catalog;
import dev.mullion.DataFrame;
import dev.mullion.Row;
import dev.mullion.Session;
import dev.mullion.StorageLevel;
import dev.mullion.columns.type.StructType;
import dev.mullion.command.NamePattern;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.value.Levels;
import dev.mullion.connect.value.Refusals;
import dev.mullion.connect.value.Types;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.parser.SqlParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.CreateTable;

/** {@code spark.catalog}. The client reads each answer's columns by position. */
final class CatalogCalls {
    private final ClientSession client;
    private final Session session;
    private final Catalog catalog;

    CatalogCalls(ClientSession client) {
        this.client = client;
        session = client.session();
        catalog = session.catalog();
    }

    DataFrame answer(org.apache.spark.connect.proto.Catalog call, long planId) {
        // The client runs this relation once, and goes on to use it as the DataFrame of the table.
        if (call.hasCreateTable()) {
            String id = planId + " " + call.getCreateTable().getTableName();
            return session.table(client.createOnce(id, () -> create(call.getCreateTable())));
        }
        return switch (call.getCatTypeCase()) {
            case CURRENT_CATALOG -> Answers.of(session, catalog.currentCatalog());
            case CURRENT_DATABASE -> Answers.of(session, catalog.currentDatabase());
            case LIST_CATALOGS ->
                session.createDataFrame(
                        catalog.listCatalogs().stream()
                                .filter(NamePattern.of(
                                        pattern(call.getListCatalogs().getPattern())))
                                .map(name -> Row.of(name, null))
                                .toList(),
                        "name STRING, description STRING");
            case LIST_DATABASES ->
                databases(catalog.listDatabases(pattern(call.getListDatabases().getPattern())));
            case GET_DATABASE ->
                databases(List.of(catalog.getDatabase(call.getGetDatabase().getDbName())));
            case DATABASE_EXISTS ->
                Answers.of(
                        session, catalog.databaseExists(call.getDatabaseExists().getDbName()));
            case LIST_TABLES ->
                tables(catalog.listTables(
                        database(call.getListTables().getDbName()),
                        pattern(call.getListTables().getPattern())));
            case GET_TABLE ->
                tables(List.of(catalog.getTable(
                        name(call.getGetTable().getDbName(), call.getGetTable().getTableName()))));
            case TABLE_EXISTS ->
                Answers.of(
                        session,
                        catalog.tableExists(name(
                                call.getTableExists().getDbName(),
                                call.getTableExists().getTableName())));
            case LIST_COLUMNS ->
                columns(catalog.listColumns(name(
                        call.getListColumns().getDbName(), call.getListColumns().getTableName())));
            case LIST_FUNCTIONS ->
                functions(catalog.listFunctions(
                        database(call.getListFunctions().getDbName()),
                        pattern(call.getListFunctions().getPattern())));
            case GET_FUNCTION ->
                functions(List.of(catalog.getFunction(name(
                        call.getGetFunction().getDbName(), call.getGetFunction().getFunctionName()))));
            case FUNCTION_EXISTS ->
                Answers.of(
                        session,
                        catalog.functionExists(name(
                                call.getFunctionExists().getDbName(),
                                call.getFunctionExists().getFunctionName())));
            case IS_CACHED ->
                Answers.of(session, catalog.isCached(call.getIsCached().getTableName()));
            default -> {
                try {
                    yield change(call);
                } finally {
                    client.steps().forgetAll();
                    client.steps().forgetSharedNames();
                }
            }
        };
    }

    private DataFrame change(org.apache.spark.connect.proto.Catalog call) {
        switch (call.getCatTypeCase()) {
            case DROP_TEMP_VIEW -> {
                return Answers.of(
                        session, catalog.dropTempView(call.getDropTempView().getViewName()));
            }
            case DROP_GLOBAL_TEMP_VIEW -> {
                return Answers.of(
                        session,
                        catalog.dropGlobalTempView(call.getDropGlobalTempView().getViewName()));
            }
            case SET_CURRENT_CATALOG ->
                catalog.setCurrentCatalog(call.getSetCurrentCatalog().getCatalogName());
            case SET_CURRENT_DATABASE ->
                catalog.setCurrentDatabase(call.getSetCurrentDatabase().getDbName());
            case RECOVER_PARTITIONS ->
                catalog.recoverPartitions(call.getRecoverPartitions().getTableName());
            case CACHE_TABLE ->
                catalog.cacheTable(
                        call.getCacheTable().getTableName(),
                        call.getCacheTable().hasStorageLevel()
                                ? Levels.read(call.getCacheTable().getStorageLevel())
                                : StorageLevel.MEMORY_AND_DISK);
            case UNCACHE_TABLE -> catalog.uncacheTable(call.getUncacheTable().getTableName());
            case CLEAR_CACHE -> {
                client.steps().clear();
                catalog.clearCache();
            }
            case REFRESH_TABLE -> catalog.refreshTable(call.getRefreshTable().getTableName());
            case REFRESH_BY_PATH ->
                catalog.refreshByPath(call.getRefreshByPath().getPath());
            default -> throw Refusals.unsupported("catalog call", call.getCatTypeCase());
        }
        return session.emptyDataFrame();
    }

    /** Gives a name that holds whatever the current database is. */
    private String create(CreateTable table) {
        Map<String, String> options = new HashMap<>(table.getOptionsMap());
        if (table.hasPath()) {
            options.put("path", table.getPath());
        }
        String name = table.getTableName();
        catalog.createTable(
                name,
                table.hasSource() ? table.getSource() : session.conf().get("spark.sql.sources.default", "parquet"),
                table.hasSchema() ? Types.readSchema(table.getSchema()) : new StructType(),
                table.getDescription(),
                options);
        return SqlParser.parseName(name).size() == 1 ? database("") + "." + name : name;
    }

    private static String pattern(String given) {
        return given.isEmpty() ? "*" : given;
    }

    private String database(String given) {
        return given.isEmpty() ? QualifiedName.quoted(catalog.currentDatabase()) : given;
    }

    private static String name(String database, String name) {
        return database.isEmpty() ? name : QualifiedName.quoted(database) + "." + QualifiedName.quoted(name);
    }

    private DataFrame databases(List<Catalog.Database> databases) {
        return session.createDataFrame(
                databases, "name STRING, catalog STRING, description STRING, locationUri STRING");
    }

    private DataFrame tables(List<Catalog.Table> tables) {
        return session.createDataFrame(
                tables,
                "name STRING, catalog STRING, namespace ARRAY<STRING>, description STRING, tableType STRING, isTemporary BOOLEAN");
    }

    private DataFrame columns(List<Catalog.Column> columns) {
        return session.createDataFrame(
                columns.stream()
                        .map(each -> Row.of(
                                each.name(),
                                each.description(),
                                each.dataType(),
                                each.nullable(),
                                each.isPartition(),
                                false,
                                false))
                        .toList(),
                "name STRING, description STRING, dataType STRING, nullable BOOLEAN, isPartition BOOLEAN, isBucket BOOLEAN, isCluster BOOLEAN");
    }

    private DataFrame functions(List<Catalog.Function> functions) {
        return session.createDataFrame(
                functions.stream()
                        .map(each -> Row.of(
                                each.name(),
                                each.catalog(),
                                each.isTemporary() ? null : each.namespace(),
                                "N/A.",
                                each.className(),
                                each.isTemporary()))
                        .toList(),
                "name STRING, catalog STRING, namespace ARRAY<STRING>, description STRING, className STRING, isTemporary BOOLEAN");
    }
}
