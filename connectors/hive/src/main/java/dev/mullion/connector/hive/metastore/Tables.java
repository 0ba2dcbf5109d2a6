package dev.mullion.connector.hive.metastore;

import static dev.mullion.connector.hive.table.Records.filesOf;
import static dev.mullion.connector.hive.table.Records.nameOf;
import static dev.mullion.connector.hive.table.Records.parametersOf;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.hive.table.HiveLocations;
import dev.mullion.connector.hive.table.Parameters;
import dev.mullion.connector.hive.table.TableReading;
import dev.mullion.connector.hive.table.TableWriting;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.TableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTableResult;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Table;

/** The calls about tables and views. */
record Tables(Connection connection, Databases databases, Settings settings) {
    List<String> names(String database) {
        return Names.sorted(connection.ask(client -> client.get_all_tables(database)));
    }

    Optional<Table> find(QualifiedName name) {
        return Names.isTakenAsWritten(name)
                ? connection
                        .find(client -> client.get_table_req(new GetTableRequest(name.database(), name.name())))
                        .map(GetTableResult::getTable)
                : Optional.empty();
    }

    Table get(QualifiedName name) {
        return find(name).orElseThrow(() -> CatalogErrors.noTable(name));
    }

    /** The record of a table that a statement has looked up, which since may only have gained columns and properties. */
    Table current(CatalogTable table) {
        return find(table.name())
                .filter(record -> isSame(table, new TableReading(record).toCatalog()))
                .orElseThrow(() -> CatalogErrors.CHANGED
                        .error(
                                "The table %s was dropped, renamed or replaced while this statement used it.",
                                table.name())
                        .hint("Run the statement again."));
    }

    void create(Table record) {
        connection.change(client -> {
            try {
                client.create_table_with_environment_context(record, withoutStatistics());
            } catch (AlreadyExistsException e) {
                throw CatalogErrors.tableExists(nameOf(record));
            }
        });
    }

    void alter(QualifiedName name, UnaryOperator<CatalogTable> change) {
        Table record = get(name);
        CatalogTable old = new TableReading(record).toCatalog();
        TableWriting.update(record, old, change.apply(old));
        store(name, record);
    }

    void setLocation(QualifiedName name, String location) {
        Table record = get(name);
        TableWriting.place(record, location);
        parametersOf(record).keySet().removeIf(Parameters::isStatistic);
        store(name, record);
    }

    /** The server moves the folder of a managed table, if that lies in the usual place. */
    void rename(QualifiedName name, QualifiedName newName) {
        Names.requireStorable(newName.name());
        Table record = get(name);
        String newHome = databases.locationOf(newName.database());
        if (isInUsualFolder(record)) {
            TableWriting.putSparkPath(record, newHome + "/" + newName.name());
            if (newHome.startsWith("/")) {
                clearFolder(newName);
            }
        }
        record.setDbName(newName.database());
        record.setTableName(newName.name());
        store(name, record);
    }

    /** The server leaves the files of an external table. */
    void drop(QualifiedName name) {
        connection.change(client -> {
            try {
                client.drop_table(name.database(), name.name(), /* deleteData= */ true);
            } catch (NoSuchObjectException e) {
                throw CatalogErrors.noTable(name);
            }
        });
    }

    void forgetStatistics(Table record) {
        if (parametersOf(record).keySet().removeIf(Parameters::isStatistic)) {
            store(nameOf(record), record);
        }
    }

    /** The usual folder of a managed table. */
    Path folderOf(QualifiedName name) {
        return TableFiles.get()
                .pathOf(databases.locationOf(name.database()), settings)
                .resolve(name.name());
    }

    boolean isInUsualFolder(Table record) {
        return new TableReading(record).isManaged()
                && HiveLocations.fromHive(String.valueOf(filesOf(record).getLocation()))
                        .equals(databases.locationOf(nameOf(record).database()) + "/" + record.getTableName());
    }

    /** Files that were there would count as a managed table's rows, and be deleted with it. */
    void clearFolder(QualifiedName name) {
        Path folder = folderOf(name);
        if (!Folders.removeIfEmpty(folder)) {
            throw Condition.LOCATION_ALREADY_EXISTS
                    .error("The table %s cannot have the folder %s, which holds other files.", name, folder)
                    .hint("Move them away, or give it as the LOCATION of an external table.");
        }
    }

    /** Keeps the server from counting files, which would be out of date at the next write. */
    static EnvironmentContext withoutStatistics() {
        return new EnvironmentContext(Map.of("DO_NOT_UPDATE_STATS", "true"));
    }

    private void store(QualifiedName name, Table record) {
        connection.change(client ->
                client.alter_table_with_environment_context(name.database(), name.name(), record, withoutStatistics()));
    }

    /** The id is a time in seconds, so it alone would miss a quick replacement. */
    private static boolean isSame(CatalogTable old, CatalogTable now) {
        return now.id().equals(old.id())
                && !now.isView()
                && now.columns().containsAll(old.columns())
                && now.storage().withOptions(old.storage().options()).equals(old.storage());
    }
}
