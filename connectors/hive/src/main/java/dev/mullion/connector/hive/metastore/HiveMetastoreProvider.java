package dev.mullion.connector.hive.metastore;

import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.MetastoreProvider;

/** Opens the Hive Metastore at {@code hive.metastore.uris}. */
public final class HiveMetastoreProvider implements MetastoreProvider {
    @Override
    public String name() {
        return "hive";
    }

    @Override
    public Metastore open(Settings settings) {
        return new HiveMetastore(new Connection(Endpoints.of(settings)), settings);
    }
}
