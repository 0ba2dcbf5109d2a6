package dev.mullion.planner.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a stored table.
 *
 * @param values the text of each partition column's value, not escaped; null for NULL
 * @param location its folder, as a path or URI that is not percent-encoded
 */
public record Partition(List<@Nullable String> values, String location) {}
