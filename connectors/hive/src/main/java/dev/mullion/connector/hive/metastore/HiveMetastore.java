package dev.mullion.connector.hive.metastore;

import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.hive.table.Support;
import dev.mullion.connector.hive.table.TableReading;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogFunction;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Database;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.MetastoreProvider;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.QualifiedName;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A Hive Metastore as the catalog. It keeps nothing in memory, so each statement sees what other programs have done. */
final class HiveMetastore implements Metastore {
    private final Connection connection;
    private final Databases databases;
    private final Tables tables;
    private final Partitions partitions;
    private final Functions functions;

    HiveMetastore(Connection connection, Settings settings) {
        this.connection = connection;
        databases = new Databases(connection, settings.values().getOrDefault(MetastoreProvider.WAREHOUSE, ""));
        tables = new Tables(connection, databases, settings);
        partitions = new Partitions(connection);
        functions = new Functions(connection);
    }

    @Override
    public List<String> databases() {
        return databases.names();
    }

    @Override
    public Optional<Database> database(String name) {
        return databases.find(name);
    }

    @Override
    public void createDatabase(Database database) {
        databases.create(database);
    }

    @Override
    public void alterDatabase(String name, UnaryOperator<Database> change) {
        databases.alter(name, change);
    }

    /** The server's own cascade would delete the database's whole folder, with any external table's files in it. */
    @Override
    public void dropDatabase(String name, boolean cascade) {
        List<String> tableNames = tables(name);
        List<String> functionNames = functions(name);
        if (!cascade && !(tableNames.isEmpty() && functionNames.isEmpty())) {
            throw CatalogErrors.databaseNotEmpty(name);
        }
        tableNames.forEach(table -> tables.drop(new QualifiedName(name, table)));
        functionNames.forEach(function -> functions.drop(new QualifiedName(name, function)));
        databases.dropEmpty(name);
    }

    @Override
    public List<String> tables(String database) {
        return tables.names(database);
    }

    @Override
    public Optional<CatalogTable> table(QualifiedName name) {
        return tables.find(name).map(table -> new TableReading(table).toCatalog());
    }

    @Override
    public void createTable(CatalogTable table, boolean replace, Filling fill) {
        new TableCreation(tables, partitions, table).run(replace, fill);
    }

    @Override
    public void alterTable(QualifiedName name, UnaryOperator<CatalogTable> change) {
        tables.alter(name, change);
    }

    @Override
    public void setLocation(QualifiedName name, String location) {
        tables.setLocation(name, location);
    }

    @Override
    public void renameTable(QualifiedName name, QualifiedName newName) {
        tables.rename(name, newName);
    }

    @Override
    public void dropTable(QualifiedName name) {
        tables.drop(name);
    }

    @Override
    public Optional<List<Partition>> partitions(CatalogTable table) {
        return partitions.of(tables.current(table));
    }

    @Override
    public void addPartitions(CatalogTable table, List<Partition> added) {
        partitions.add(tables.current(table), added);
    }

    @Override
    public void dropPartitions(CatalogTable table, List<Partition> dropped) {
        partitions.drop(tables.current(table), dropped);
    }

    /** The metastore has no lock that Spark would heed, so the table is only checked just before the work. */
    @Override
    public <T> T whileUnchanged(CatalogTable table, Supplier<T> work) {
        Support.requireReadable(tables.current(table));
        return work.get();
    }

    @Override
    public void requireWritable(CatalogTable table) {
        Support.requireWritable(tables.current(table));
    }

    @Override
    public void forgetStatistics(CatalogTable table, List<Partition> changed) {
        var record = tables.current(table);
        tables.forgetStatistics(record);
        partitions.forgetStatistics(record, changed);
    }

    @Override
    public List<String> functions(String database) {
        return functions.names(database);
    }

    @Override
    public Optional<CatalogFunction> function(QualifiedName name) {
        return functions.find(name);
    }

    @Override
    public void createFunction(CatalogFunction function, boolean replace) {
        functions.create(function, replace);
    }

    @Override
    public void dropFunction(QualifiedName name) {
        functions.drop(name);
    }

    @Override
    public void close() {
        connection.close();
    }
}
