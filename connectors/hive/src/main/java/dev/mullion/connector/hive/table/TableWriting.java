package dev.mullion.connector.hive.table;

import static dev.mullion.connector.hive.table.Records.filesOf;
import static dev.mullion.connector.hive.table.Records.parametersOf;
import static dev.mullion.connector.hive.table.Records.serDeOf;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.Secrets;
import dev.mullion.planner.syntax.CatalogColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Writes the metastore's record of a table or view as Spark does, so that Spark reads all of them and Hive those that it can. */
public final class TableWriting {
    private TableWriting() {}

    /** A managed table's location is left to {@link #place}. */
    public static Table create(CatalogTable table, String owner) {
        Table record = new Table();
        record.setDbName(table.name().database());
        record.setTableName(table.name().name());
        record.setOwner(owner);
        record.setPartitionKeys(
                new ArrayList<>(keysOf(table).stream().map(HiveColumns::write).toList()));
        record.setSd(classesOf(table).describe());
        if (table.isView()) {
            record.setTableType(TableType.VIRTUAL_VIEW.name());
            putQuery(record, table);
        } else {
            putStorage(record, table);
            putColumns(record, table);
        }
        putProperties(record, table);
        return record;
    }

    /** Changes only what differs, so that all else that other programs have stored stays. */
    public static void update(Table record, CatalogTable old, CatalogTable table) {
        parametersOf(record).keySet().removeAll(old.properties().keySet());
        parametersOf(record).remove(Parameters.CHANGE_TIME);
        putProperties(record, table);
        if (table.columns().equals(old.columns()) && table.content().equals(old.content())) {
            return;
        }
        if (table.isView()) {
            putQuery(record, table);
            return;
        }
        table.storage().options().forEach((key, value) -> {
            if (!value.equals(old.storage().options().get(key))) {
                SerDe.putOption(filesOf(record), key, value);
            }
        });
        putColumns(record, table);
    }

    public static void place(Table record, String location) {
        filesOf(record).setLocation(HiveLocations.toHive(location));
        putSparkPath(record, location);
    }

    /** The metastore moves a managed table's folder when it renames it, but knows nothing of Spark's copy of the location. */
    public static void putSparkPath(Table record, String location) {
        if (new TableReading(record).provider() != null) {
            serDeOf(filesOf(record)).putToParameters(SerDe.PATH, HiveLocations.toHive(location));
        }
    }

    private static SerDe classesOf(CatalogTable table) {
        if (table.isView()) {
            return SerDe.PLACEHOLDER;
        }
        CatalogTable.Storage storage = table.storage();
        if (storage.format().equals("parquet")
                && (storage.isHive() || table.columns().stream().allMatch(HiveColumns::isStorable))) {
            return SerDe.PARQUET;
        }
        return storage.isHive() ? SerDe.TEXT : SerDe.PLACEHOLDER;
    }

    private static void putStorage(Table record, CatalogTable table) {
        CatalogTable.Storage storage = table.storage();
        storage.options().forEach((key, value) -> {
            if (Secrets.isSecret(key, value)) {
                throw Condition.UNSUPPORTED_FEATURE
                        .error(
                                "The option %s of %s may hold a secret, which all users of the metastore could read.",
                                key, table.name())
                        .hint("Write CREATE TEMPORARY VIEW ... USING instead.");
            }
            SerDe.putOption(filesOf(record), key, value);
        });
        boolean isExternal = storage.location() != null && !storage.managed();
        record.setTableType((isExternal ? TableType.EXTERNAL_TABLE : TableType.MANAGED_TABLE).name());
        if (!storage.isHive()) {
            record.putToParameters(Parameters.PROVIDER, storage.format());
            record.putToParameters(Parameters.PARTITION_PROVIDER, Parameters.CATALOG);
        }
        if (isExternal) {
            record.putToParameters(Parameters.EXTERNAL, "TRUE");
            place(record, requireNonNull(storage.location()));
        }
    }

    private static void putColumns(Table record, CatalogTable table) {
        List<CatalogColumn> stored = table.columns()
                .subList(0, table.columns().size() - table.partitionColumns().size());
        List<CatalogColumn> foreign = stored.stream()
                .filter(column -> !HiveColumns.isStorable(column))
                .toList();
        if (table.storage().isHive() && !foreign.isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "Hive cannot have the column %s %s of %s.",
                            QualifiedName.quoted(foreign.getFirst().name()),
                            foreign.getFirst().typeName(),
                            table.name())
                    .hint("A table that is made USING parquet can.");
        }
        StorageDescriptor files = filesOf(record);
        // An unchanged column keeps its spelling, which may hold lengths of nested text.
        Map<CatalogColumn, FieldSchema> old = new HashMap<>();
        if (files.isSetCols()) {
            files.getCols().forEach(field -> old.put(HiveColumns.read(field), field));
        }
        boolean isShown = foreign.isEmpty() && !SerDe.of(files).equals(SerDe.PLACEHOLDER);
        files.setCols(
                isShown
                        ? stored.stream()
                                .map(HiveColumns::write)
                                .map(field -> old.getOrDefault(HiveColumns.read(field), field))
                                .toList()
                        : HiveColumns.PLACEHOLDER);
        SparkSchema.write(table.columns(), parametersOf(record));
        Parameters.putList(
                parametersOf(record),
                Parameters.SCHEMA + ".numPartCols",
                Parameters.PARTITION_COLUMN,
                table.partitionColumns());
    }

    private static void putQuery(Table record, CatalogTable view) {
        CatalogTable.Query query = (CatalogTable.Query) view.content();
        record.setViewOriginalText(query.sql());
        record.setViewExpandedText(query.sql());
        boolean isShown = view.columns().stream().allMatch(HiveColumns::isStorable);
        filesOf(record)
                .setCols(
                        isShown
                                ? view.columns().stream()
                                        .map(HiveColumns::write)
                                        .toList()
                                : HiveColumns.PLACEHOLDER);
        Map<String, String> parameters = parametersOf(record);
        parameters.keySet().removeIf(key -> key.startsWith(Parameters.VIEW));
        SparkSchema.write(view.columns(), parameters);
        Parameters.putList(
                parameters,
                Parameters.VIEW + "catalogAndNamespace.numParts",
                Parameters.VIEW_NAMESPACE,
                List.of(QualifiedName.CATALOG, query.database()));
        Parameters.putList(
                parameters, Parameters.VIEW + "query.out.numCols", Parameters.VIEW_COLUMN, query.queryColumns());
        query.settings().forEach((key, value) -> parameters.put(Parameters.VIEW_SETTING + key, value));
    }

    private static void putProperties(Table record, CatalogTable table) {
        table.properties().forEach((key, value) -> {
            if (Parameters.isInternal(key, table.isView())) {
                throw Condition.UNSUPPORTED_FEATURE
                        .sub("SET_TABLE_PROPERTY")
                        .error("The table property %s is reserved.", key);
            }
            record.putToParameters(key, value);
        });
        parametersOf(record).compute(Parameters.COMMENT, (key, old) -> table.comment());
    }

    private static List<CatalogColumn> keysOf(CatalogTable table) {
        return table.columns()
                .subList(
                        table.columns().size() - table.partitionColumns().size(),
                        table.columns().size());
    }
}
