package dev.mullion.planner.catalog;

import dev.mullion.columns.type.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a table is and how to read it.
 *
 * @param format as written after USING, in lower case, or null for {@code FROM 'path'}, where all is inferred
 * @param options with their keys in lower case; {@code path} among them
 * @param schema the declared columns, or null to take them from the data
 * @param partitionColumns those by which an INSERT makes folders, or empty to follow the folders that are there
 * @param partitions those of a stored table, whose files are read in place of what {@code path} names
 */
public record TableSpec(
        @Nullable String format,
        Map<String, String> options,
        @Nullable StructType schema,
        List<String> partitionColumns,
        @Nullable List<Partition> partitions) {
    /** Stands between several paths in the option {@code path}. No path can contain it. */
    public static final String PATH_SEPARATOR = "\0";

    public TableSpec(@Nullable String format, Map<String, String> options, @Nullable StructType schema) {
        this(format, options, schema, List.of());
    }

    public TableSpec(
            @Nullable String format,
            Map<String, String> options,
            @Nullable StructType schema,
            List<String> partitionColumns) {
        this(format, options, schema, partitionColumns, null);
    }
}
