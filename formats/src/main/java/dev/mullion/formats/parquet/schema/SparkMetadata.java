package dev.mullion.formats.parquet.schema;

import dev.mullion.columns.type.DataType;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** What Spark notes in the footers of its files that changes the meaning of values. */
final class SparkMetadata {
    private final Map<String, String> entries = new HashMap<>();
    private final Map<Integer, DataType> intervals;

    SparkMetadata(FileMetaData footer, int columnCount, Map<Integer, Integer> variantWidths) {
        if (footer.isSetKey_value_metadata()) {
            for (KeyValue entry : footer.key_value_metadata) {
                entries.put(entry.key, entry.isSetValue() ? entry.value : "");
            }
        }
        String schema = entries.getOrDefault("org.apache.spark.sql.parquet.row.metadata", "");
        intervals =
                schema.contains("\"interval ") ? SparkIntervals.byColumn(schema, columnCount, variantWidths) : Map.of();
    }

    /**
     * Whether days before October 1582 are Julian. Spark changed calendars in 3.0, and for INT96 in 3.1; later versions
     * mark the files that they write the old way.
     */
    boolean usesHybridCalendar(boolean isInt96) {
        String version = entries.get("org.apache.spark.version");
        if (version == null) {
            return false;
        }
        return version.startsWith("1.")
                || version.startsWith("2.")
                || (isInt96 && version.startsWith("3.0."))
                || entries.containsKey(isInt96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime");
    }

    /** The writer's zone. Older versions of Spark did not note it, and a reader then takes its own. */
    String timeZone() {
        return entries.getOrDefault(
                "org.apache.spark.timeZone", ZoneId.systemDefault().getId());
    }

    /** The type of a column that holds intervals, or null. */
    @Nullable
    DataType intervalType(int column) {
        return intervals.get(column);
    }
}
