package dev.mullion.planner.catalog;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stored database.
 *
 * @param comment empty if it has none
 * @param location the folder for its managed tables; null only where a new one leaves that to the store
 */
public record Database(
        String name, String comment, @Nullable String location, Map<String, String> properties) {
    public static final String DEFAULT = "default";
}
