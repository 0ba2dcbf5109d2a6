package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.catalog.TableSpec;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The format and the options that a reader or a writer collects. */
final class SourceOptions {
    private final Map<String, String> values = new LinkedHashMap<>();
    private @Nullable String format;

    void setFormat(String name) {
        format = name.toLowerCase(Locale.ROOT);
    }

    /** Null if none has been set. */
    @Nullable
    String chosenFormat() {
        return format;
    }

    String format(Settings settings) {
        return format != null
                ? format
                : settings.values()
                        .getOrDefault("spark.sql.sources.default", "parquet")
                        .toLowerCase(Locale.ROOT);
    }

    void setDatabase(String url, String table, Properties properties) {
        setFormat("jdbc");
        properties.stringPropertyNames().forEach(key -> put(key, properties.getProperty(key)));
        // Those leave out any value that is not a string.
        properties.forEach((key, value) -> put(key.toString(), value));
        put("url", url);
        put("dbtable", table);
    }

    /** Null removes the option. */
    void put(String key, @Nullable Object value) {
        values.compute(key.toLowerCase(Locale.ROOT), (same, old) -> value == null ? null : value.toString());
    }

    /** The options, with the paths as the option "path". */
    Map<String, String> with(String... paths) {
        Map<String, String> all = new LinkedHashMap<>(values);
        if (paths.length > 0 && all.put("path", String.join(TableSpec.PATH_SEPARATOR, paths)) != null) {
            throw Condition.INVALID_OPTIONS.error("The path is given both as an option and as an argument.");
        }
        return all;
    }
}
