package dev.mullion.planner.catalog;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** Opens the {@link Metastore} that the settings choose. */
public final class Metastores {
    private Metastores() {}

    /** Equal for two sets of settings that choose the same store. */
    public static List<String> choiceOf(Settings settings) {
        return List.of(hiveUris(settings), settings.values().getOrDefault(MetastoreProvider.WAREHOUSE, ""));
    }

    public static Metastore open(Settings settings) {
        String uris = hiveUris(settings);
        String name = uris.isEmpty() ? "embedded" : "hive";
        for (MetastoreProvider provider :
                ServiceLoader.load(MetastoreProvider.class, Metastores.class.getClassLoader())) {
            if (provider.name().equals(name)) {
                return provider.open(uris.isEmpty() ? settings : settings.with(MetastoreProvider.HIVE_URIS, uris));
            }
        }
        throw Condition.UNSUPPORTED_FEATURE
                .error("%s is set, but the Hive connector is not on the class path.", MetastoreProvider.HIVE_URIS)
                .hint("Add dev.mullion:mullion-hive, or remove the setting to use the embedded warehouse.");
    }

    private static String hiveUris(Settings settings) {
        Map<String, String> values = settings.values();
        return values.getOrDefault(
                        MetastoreProvider.HIVE_URIS,
                        values.getOrDefault("spark.hadoop." + MetastoreProvider.HIVE_URIS, ""))
                .strip();
    }
}
