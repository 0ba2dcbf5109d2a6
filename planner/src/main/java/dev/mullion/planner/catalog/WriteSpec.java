package dev.mullion.planner.catalog;

import dev.mullion.columns.error.Condition;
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
    public static final String OVERWRITE_MODE = "spark.sql.sources.partitionOverwriteMode";

    /** A write without static partitions, which follows the setting {@link #OVERWRITE_MODE}. */
    public static WriteSpec of(
            String format,
            Map<String, String> options,
            StructType schema,
            List<String> partitionColumns,
            SaveMode mode,
            Settings settings) {
        boolean dynamic = isDynamic(OVERWRITE_MODE, settings.values().getOrDefault(OVERWRITE_MODE, "static"));
        return new WriteSpec(format, options, schema, partitionColumns, mode, List.of(), dynamic);
    }

    public WriteSpec under(List<@Nullable String> partitions) {
        return new WriteSpec(format, options, schema, partitionColumns, mode, partitions, dynamicOverwrite);
    }

    /** Reads the value of the setting or option {@code key}, which is static or dynamic. */
    public static boolean isDynamic(String key, String value) {
        if (!value.strip().matches("(?i)static|dynamic")) {
            throw Condition.INVALID_CONF_VALUE
                    .sub("OUT_OF_RANGE_OF_OPTIONS")
                    .error("%s must be static or dynamic, not '%s'.", key, value);
        }
        return value.strip().equalsIgnoreCase("dynamic");
    }
}
