package dev.mullion.session;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.catalog.CatalogFunction;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Database;
import dev.mullion.planner.catalog.FunctionLoader;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.Metastores;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.catalog.WriteSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The metastores that a session has opened, and the way to the rows and functions that they tell of. */
public final class Stores implements AutoCloseable {
    private static final String CURRENT_DATABASE = "mullion.current.database";
    private static final String PARQUET_CODEC = "parquet.compression";

    private final Connectors connectors;
    private final FunctionClasses classes;
    private final Map<List<String>, Metastore> opened = new ConcurrentHashMap<>();
    private final Map<CatalogFunction, FunctionDefinition> functions = new ConcurrentHashMap<>();

    Stores(Connectors connectors, FunctionLoader ownFunctions) {
        this.connectors = connectors;
        classes = new FunctionClasses(ownFunctions);
    }

    public Metastore of(Settings settings) {
        return opened.computeIfAbsent(Metastores.choiceOf(settings), choice -> Metastores.open(settings));
    }

    public static String currentDatabase(Settings settings) {
        return settings.values()
                .getOrDefault(CURRENT_DATABASE, Database.DEFAULT)
                .toLowerCase(Locale.ROOT);
    }

    public static void setCurrentDatabase(SessionSettings settings, String database) {
        settings.set(CURRENT_DATABASE, database);
    }

    /** Lists the table's files as they are between two changes. */
    public Table open(CatalogTable table, Settings settings) {
        String location = table.storage().location();
        if (location == null) {
            return connectors.open(readSpec(table, null), settings);
        }
        Metastore store = of(settings);
        return store.whileUnchanged(table, () -> {
            if (table.partitionColumns().isEmpty()) {
                return connectors.open(readSpec(table, List.of(new Partition(List.of(), location))), settings);
            }
            TableFiles.Folder folder = TableFiles.get().folderOf(table, settings);
            return folder.reading(() ->
                    connectors.open(readSpec(table, store.partitions(table).orElseGet(folder::partitions)), settings));
        });
    }

    /** How to read the table's folder as a stream. */
    public TableSpec streamSpec(CatalogTable table, Settings settings) {
        if (!table.partitionColumns().isEmpty()
                && of(settings).partitions(table).isPresent()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("%s cannot be read as a stream, since its metastore lists its partitions.", table.name())
                    .hint("Read its folder with readStream().load(path).");
        }
        return readSpec(table, null);
    }

    /** Checks that the table's format takes its options and types, and touches no data. */
    public void checkReadable(CatalogTable table, Settings settings) {
        requireNonNull(connectors.open(readSpec(table, List.of()), settings));
    }

    /** A write of rows with these columns to where the table's rows are, which does not involve its store. */
    public static WriteSpec writeSpec(CatalogTable table, StructType rows, SaveMode mode, Settings settings) {
        CatalogTable.Storage storage = table.storage();
        Map<String, String> options = options(table);
        if (storage.isHive()
                && storage.format().equals("parquet")
                && table.properties().containsKey(PARQUET_CODEC)) {
            options.put("compression", table.properties().get(PARQUET_CODEC));
        }
        WriteSpec spec = WriteSpec.of(storage.format(), options, rows, storage.partitionColumns(), mode, settings);
        // Hive never removes a partition that an overwrite neither names nor fills.
        return new WriteSpec(
                spec.format(),
                options,
                rows,
                spec.partitionColumns(),
                mode,
                List.of(),
                spec.dynamicOverwrite() || storage.isHive());
    }

    TargetTable create(CatalogTable table, SaveMode mode, List<@Nullable String> staticPartitions, Settings settings) {
        of(settings).requireWritable(table);
        WriteSpec spec = writeSpec(table, table.schema(), mode, settings).under(staticPartitions);
        return TableFiles.get().guarding(connectors.create(spec, settings), table, settings);
    }

    /** Loads the function's class, once for each definition. */
    public FunctionDefinition load(CatalogFunction function) {
        return functions.computeIfAbsent(function, classes::load);
    }

    private static TableSpec readSpec(CatalogTable table, @Nullable List<Partition> partitions) {
        StructType schema = table.schema().withNullableFields();
        Map<String, String> options = options(table);
        if (table.storage().isHive() && table.partitionColumns().isEmpty()) {
            options.putIfAbsent("recursivefilelookup", "true"); // Hive writes the sides of a UNION ALL to subfolders.
        }
        return new TableSpec(table.storage().format(), options, schema, table.partitionColumns(), partitions);
    }

    /** Hive gives a SerDe its table's properties too. Those of a Parquet table mean nothing to the reader. */
    private static Map<String, String> options(CatalogTable table) {
        CatalogTable.Storage storage = table.storage();
        boolean isText = storage.format().equals(CatalogTable.HIVE_TEXT);
        Map<String, String> options =
                new HashMap<>(storage.isHive() && storage.format().equals("parquet") ? Map.of() : storage.options());
        if (isText) {
            table.properties().forEach((key, value) -> options.put(key.toLowerCase(Locale.ROOT), value));
        }
        if (storage.location() != null) {
            options.put("path", storage.location());
        }
        return options;
    }

    @Override
    public void close() {
        opened.values().forEach(Metastore::close);
        classes.close();
    }
}
