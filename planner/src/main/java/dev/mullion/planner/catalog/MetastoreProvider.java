package dev.mullion.planner.catalog;

import dev.mullion.columns.setting.Settings;

/** Opens one kind of {@link Metastore}. It is found by {@link java.util.ServiceLoader}. */
public interface MetastoreProvider {
    /** The folder of the embedded warehouse. */
    String WAREHOUSE = "spark.sql.warehouse.dir";
    /** Setting this, also with the prefix {@code spark.hadoop.}, chooses the provider {@code hive}. */
    String HIVE_URIS = "hive.metastore.uris";

    /** {@code embedded} or {@code hive}. */
    String name();

    /** Called when a session first needs a stored name. The settings have {@link #HIVE_URIS} without its prefix. */
    Metastore open(Settings settings);
}
