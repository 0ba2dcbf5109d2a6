package dev.mullion.planner.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a statement or a writer says of a new stored table.
 *
 * @param columns empty if a query, another table or the files give them
 * @param format in lower case, or null for the default one; {@code hive} if it is declared in Hive's terms
 * @param options with their keys in lower case; {@code path} is the location
 * @param external whether the word EXTERNAL is written
 */
public record TableClauses(
        List<CatalogColumn> columns,
        List<String> partitionColumns,
        @Nullable String format,
        Map<String, String> options,
        boolean external,
        @Nullable String comment,
        Map<String, String> properties) {}
