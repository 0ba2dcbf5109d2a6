package dev.mullion.planner.catalog;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and how to store the rows of a query that ends.
 *
 * @param format as written after USING, in lower case
 * @param options with their keys in lower case; {@code path} among them, for files
 * @param schema the columns of the rows in their order, partition columns included
 * @param partitionColumns names from the schema, outermost folder first
 * @param staticPartitions the values that all rows have in the first partition columns, each as the text of its cast to
 *     STRING. An overwrite replaces only what lies under them.
 * @param dynamicOverwrite whether an overwrite replaces only the partitions that get rows. For files, the option {@code
 *     partitionOverwriteMode} overrules it.
 */
public record WriteSpec(
        String format,
        Map<String, String> options,
        StructType schema,
        List<String> partitionColumns,
        SaveMode mode,
        List<@Nullable String> staticPartitions,
        boolean dynamicOverwrite) {
    /** A write without static partitions, which follows {@code spark.sql.sources.partitionOverwriteMode}. */
    public static WriteSpec of(
            String format,
            Map<String, String> options,
            StructType schema,
            List<String> partitionColumns,
            SaveMode mode,
            Settings settings) {
        return new WriteSpec(
                format, options, schema, partitionColumns, mode, List.of(), settings.dynamicPartitionOverwrite());
    }
}
