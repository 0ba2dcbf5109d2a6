package dev.mullion.planner.catalog;

import dev.mullion.columns.type.StructType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a table is and how to read it.
 *
 * @param format as written after USING, in lower case, or null for {@code FROM 'path'}, where all is inferred
 * @param options with their keys in lower case; {@code path} among them
 * @param schema the declared columns, or null to take them from the data
 */
public record TableSpec(
        @Nullable String format,
        Map<String, String> options,
        @Nullable StructType schema) {}
