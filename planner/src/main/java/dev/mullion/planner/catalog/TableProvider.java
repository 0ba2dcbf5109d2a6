package dev.mullion.planner.catalog;

import dev.mullion.columns.setting.Settings;
import java.util.Optional;
import java.util.Set;

/** A connector's entry point, found by {@link java.util.ServiceLoader}. */
public interface TableProvider {
    /** The names that it answers to after USING. */
    Set<String> formats();

    /** The table, or empty if the format is not this provider's. It is called for each query that uses the table. */
    Optional<Table> open(TableSpec spec, Settings settings);
}
