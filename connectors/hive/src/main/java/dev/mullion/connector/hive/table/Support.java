package dev.mullion.connector.hive.table;

import static dev.mullion.connector.hive.table.Records.filesOf;
import static dev.mullion.connector.hive.table.Records.nameOf;
import static dev.mullion.connector.hive.table.Records.parametersOf;
import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.TableFiles;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Refuses the tables whose rows would be misread, or which a write would spoil for other programs. */
public final class Support {
    private Support() {}

    public static void requireReadable(Table table) {
        TableReading reading = new TableReading(table);
        Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        parameters.putAll(parametersOf(table));
        if (Boolean.parseBoolean(parameters.get("transactional"))) {
            throw refusal(table, "is transactional");
        }
        // Iceberg's tables, for one, have only these to show for it.
        for (String key : List.of("storage_handler", "table_type")) {
            if (parameters.containsKey(key)) {
                throw refusal(table, "has the " + key + " " + parameters.get(key));
            }
        }
        String provider = reading.provider();
        SerDe serDe = SerDe.of(filesOf(table));
        if (provider == null
                ? !serDe.isSupported()
                : reading.location() != null && !TableFiles.get().isFileFormat(provider)) {
            throw refusal(
                            table,
                            "is stored as "
                                    + requireNonNullElse(provider, serDe.format())
                                            .toUpperCase(Locale.ROOT))
                    .hint(
                            "Hive's tables must be text with LazySimpleSerDe or Parquet, and Spark's Parquet, CSV, JSON or text.");
        }
        SparkSchema.unsupportedNote(parameters).ifPresent(note -> {
            throw refusal(table, "has " + note);
        });
    }

    public static void requireWritable(Table table) {
        requireReadable(table);
        StorageDescriptor files = filesOf(table);
        if (files.getNumBuckets() > 0 || parametersOf(table).containsKey(Parameters.BUCKETS)) {
            throw writeRefusal(table, "bucketed");
        }
        if (files.isStoredAsSubDirectories()) {
            throw writeRefusal(table, "stored as directories of skewed values");
        }
        if ("MATERIALIZED_VIEW".equals(table.getTableType())) {
            throw writeRefusal(table, "a materialized view");
        }
    }

    /** Hive reads each partition as the table was when it was added, so the two may differ after an ALTER TABLE. */
    public static void requireLike(Table table, Partition partition) {
        if (new TableReading(table).provider() != null) {
            return;
        }
        String format = SerDe.of(filesOf(partition)).format();
        String name = "has the partition " + partition.getValues();
        if (!format.equals(SerDe.of(filesOf(table)).format())) {
            throw refusal(table, name + " in another format, " + format.toUpperCase(Locale.ROOT));
        }
        if (format.equals(CatalogTable.HIVE_TEXT)
                && !layoutOf(filesOf(partition)).equals(layoutOf(filesOf(table)))) {
            throw refusal(table, name + " with SERDEPROPERTIES of its own");
        }
        if (Boolean.parseBoolean(requireNonNullElse(partition.getParameters(), Map.<String, String>of())
                .get("is_archived"))) {
            throw refusal(table, name + " in an archive");
        }
    }

    private static Map<String, String> layoutOf(StorageDescriptor files) {
        Map<String, String> options = SerDe.optionsOf(files);
        options.keySet().removeIf(key -> !key.endsWith(".delim") && !key.startsWith("serialization."));
        return options;
    }

    private static MullionException refusal(Table table, String trait) {
        return Condition.UNSUPPORTED_FEATURE.error("The table %s %s, which is not supported.", nameOf(table), trait);
    }

    private static MullionException writeRefusal(Table table, String trait) {
        return Condition.UNSUPPORTED_FEATURE.error(
                "The table %s is %s, so it can be read but not written.", nameOf(table), trait);
    }
}
