package dev.mullion.connector.files.warehouse;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.MetastoreProvider;

/** Opens the warehouse in {@code spark.sql.warehouse.dir}. */
public final class WarehouseProvider implements MetastoreProvider {
    @Override
    public String name() {
        return "embedded";
    }

    @Override
    public Metastore open(Settings settings) {
        String folder = settings.values().getOrDefault(WAREHOUSE, "");
        return new Warehouse(new Places(Places.local(folder.isBlank() ? "spark-warehouse" : folder, WAREHOUSE)));
    }
}
