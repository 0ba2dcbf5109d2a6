package dev.mullion.connector.hive.table;

import static dev.mullion.connector.hive.table.Records.filesOf;
import static dev.mullion.connector.hive.table.Records.nameOf;
import static dev.mullion.connector.hive.table.Records.parametersOf;
import static dev.mullion.connector.hive.table.Records.serDeOf;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.syntax.CatalogColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Makes sense of the metastore's record of a table or view, whether Hive or Spark wrote it. */
public record TableReading(Table table) {
    /** Also for a table whose rows cannot be read, so that it can be described and dropped. */
    public CatalogTable toCatalog() {
        try {
            Map<String, String> properties = new TreeMap<>(parametersOf(table));
            properties.keySet().removeIf(key -> Parameters.isInternal(key, isView()));
            List<CatalogColumn> columns = columns();
            return new CatalogTable(
                    nameOf(table),
                    String.valueOf(table.getCreateTime()),
                    columns,
                    isView() ? query() : storage(columns),
                    parametersOf(table).get(Parameters.COMMENT),
                    properties,
                    TimeUnit.SECONDS.toMillis(table.getCreateTime()));
        } catch (IllegalArgumentException | MullionException e) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "The columns of %s cannot be read: %s",
                            nameOf(table), e instanceof MullionException named ? named.reason() : e.getMessage())
                    .causedBy(e);
        }
    }

    public boolean isView() {
        return TableType.VIRTUAL_VIEW.name().equals(table.getTableType());
    }

    /** A server of version 4 registers a managed table as an external one, and yet moves and deletes its folder. */
    public boolean isManaged() {
        boolean isExternal = TableType.EXTERNAL_TABLE.name().equals(table.getTableType()) || isOn(Parameters.EXTERNAL);
        return !isView() && (!isExternal || (isOn(Parameters.TRANSLATED) && isOn(Parameters.PURGE)));
    }

    private boolean isOn(String parameter) {
        return Boolean.parseBoolean(parametersOf(table).get(parameter));
    }

    /** The partitions of one of Spark's data source tables are its folders, until it is told to register them. */
    public boolean tracksPartitions() {
        return table.getPartitionKeysSize() > 0
                && (provider() == null
                        || Parameters.CATALOG.equals(parametersOf(table).get(Parameters.PARTITION_PROVIDER)));
    }

    /** What followed USING, for one of Spark's data source tables. Null for a table that Hive's classes read. */
    @Nullable
    String provider() {
        String provider =
                parametersOf(table).getOrDefault(Parameters.PROVIDER, "hive").toLowerCase(Locale.ROOT);
        return provider.equals("hive")
                ? null
                : provider.replaceFirst(
                        "^org\\.apache\\.spark\\.sql\\.(execution\\.datasources\\.)?(parquet|csv|json|text|jdbc)(\\..*)?",
                        "$2");
    }

    private List<CatalogColumn> columns() {
        List<CatalogColumn> spark = partitionColumnsLast(SparkSchema.read(parametersOf(table)));
        if (!spark.isEmpty() && (provider() != null || showsNoColumns())) {
            return spark;
        }
        if (provider() != null) {
            throw new IllegalArgumentException("Spark has not stored them.");
        }
        List<CatalogColumn> hive = Stream.concat(
                        requireNonNull(filesOf(table).getCols()).stream(),
                        requireNonNullElse(table.getPartitionKeys(), List.<FieldSchema>of()).stream())
                .map(HiveColumns::read)
                .toList();
        return HiveColumns.agree(spark, hive) ? spark : hive;
    }

    private boolean showsNoColumns() {
        return filesOf(table).getColsSize() == 0
                || HiveColumns.PLACEHOLDER.equals(filesOf(table).getCols());
    }

    private List<CatalogColumn> partitionColumnsLast(List<CatalogColumn> columns) {
        List<CatalogColumn> ordered = new ArrayList<>(columns);
        for (String key : Parameters.list(parametersOf(table), Parameters.PARTITION_COLUMN)) {
            for (CatalogColumn column : columns) {
                if (column.name().equals(key) && ordered.remove(column)) {
                    ordered.add(column);
                }
            }
        }
        return ordered;
    }

    private CatalogTable.Storage storage(List<CatalogColumn> columns) {
        String provider = provider();
        int keys = provider == null
                ? table.getPartitionKeysSize()
                : Parameters.list(parametersOf(table), Parameters.PARTITION_COLUMN)
                        .size();
        String location = location();
        return new CatalogTable.Storage(
                requireNonNullElse(provider, SerDe.of(filesOf(table)).format()),
                provider == null,
                SerDe.optionsOf(filesOf(table)),
                columns.subList(columns.size() - keys, columns.size()).stream()
                        .map(CatalogColumn::name)
                        .toList(),
                location == null ? null : HiveLocations.fromHive(location),
                location != null && isManaged());
    }

    /** Spark gives an external table that Hive cannot read a dummy location, and the true one as {@code path}. Null if the rows are not files. */
    @Nullable
    String location() {
        String provider = provider();
        if (provider == null) {
            return filesOf(table).getLocation();
        }
        String path = sparkPath();
        return path == null || provider.equals("jdbc")
                ? null
                : isManaged() ? filesOf(table).getLocation() : path;
    }

    private @Nullable String sparkPath() {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(requireNonNullElse(serDeOf(filesOf(table)).getParameters(), Map.of()));
        return options.get(SerDe.PATH);
    }

    /** Hive qualifies each name in the expanded text, and Spark notes the database that was current. */
    private CatalogTable.Query query() {
        List<String> namespace = Parameters.list(parametersOf(table), Parameters.VIEW_NAMESPACE);
        Map<String, String> settings = new TreeMap<>();
        for (String key : CatalogTable.Query.SETTINGS) {
            String value = parametersOf(table).get(Parameters.VIEW_SETTING + key);
            if (value != null) {
                settings.put(key, value);
            }
        }
        return new CatalogTable.Query(
                requireNonNullElse(table.getViewExpandedText(), table.getViewOriginalText()),
                namespace.size() > 1
                        ? namespace.getLast()
                        : parametersOf(table)
                                .getOrDefault(
                                        Parameters.VIEW + "default.database",
                                        nameOf(table).database()),
                settings,
                Parameters.list(parametersOf(table), Parameters.VIEW_COLUMN));
    }
}
