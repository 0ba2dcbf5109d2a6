package dev.mullion.session;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.ByteSizes;
import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.analyzer.RuntimeMode;
import dev.mullion.time.Zone;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A session's settings as SET and RESET change them. */
public final class SessionSettings {
    private static final String UNDEFINED = "<undefined>";

    private final Settings startUp;
    private Settings current;

    public SessionSettings(Settings startUp) {
        this.startUp = startUp;
        current = startUp;
    }

    /** {@code settings} with one more, whose value has been checked. */
    public static Settings checked(Settings settings, String name, String value) {
        String key = keyOf(name);
        if (key.equals(Settings.TIME_ZONE) && Zone.find(value) == null) {
            throw Condition.INVALID_CONF_VALUE
                    .sub("TIME_ZONE")
                    .error("'%s' is not a time zone.", value)
                    .hint("Give a region such as America/New_York or an offset such as +08:00.");
        }
        Settings changed = settings.with(key, value);
        RuntimeMode.of(changed);
        // On a cluster it counts the lanes of a stream, which the threads of this process do not.
        return name.equals(Settings.STREAM_PARALLELISM) ? changed.with(name, value) : changed;
    }

    /** Flink's name for a setting that Spark or Mullion also has is only another spelling of it. */
    private static String keyOf(String name) {
        return switch (name) {
            case "table.local-time-zone" -> Settings.TIME_ZONE;
            case Settings.STREAM_PARALLELISM -> Settings.THREADS;
            default -> name;
        };
    }

    /** The settings of another session, which starts as this one did, and with {@code defaults} for the keys not set then. */
    SessionSettings sibling(Map<String, String> defaults) {
        Map<String, String> values = new HashMap<>(defaults);
        values.putAll(startUp.values());
        return new SessionSettings(new Settings(values));
    }

    public synchronized Settings current() {
        return current;
    }

    public synchronized void set(String key, String value) {
        current = checked(current, key, value);
    }

    /** Returns one key, or all if it is null, to how the session started. */
    public synchronized void reset(@Nullable String name) {
        if (name == null) {
            current = startUp;
        } else {
            for (String key : List.of(keyOf(name), name)) {
                String first = startUp.values().get(key);
                current = first == null ? current.without(key) : current.with(key, first);
            }
        }
    }

    /** The value in force for one key, or if it is null all the keys that were set, sorted. */
    public Map<String, String> show(@Nullable String key) {
        Settings settings = current();
        if (key == null) {
            return new TreeMap<>(settings.values());
        }
        return Map.of(key, settings.values().getOrDefault(keyOf(key), defaultOf(keyOf(key), settings)));
    }

    /** The value in force, if the key has one. */
    public Optional<String> find(String key) {
        return Optional.ofNullable(show(key).get(key)).filter(value -> !value.equals(UNDEFINED));
    }

    private static String defaultOf(String key, Settings settings) {
        return switch (key) {
            case Settings.TIME_ZONE -> settings.timeZone();
            case Settings.CASE_SENSITIVE -> String.valueOf(settings.caseSensitive());
            case Settings.BATCH_SIZE -> String.valueOf(settings.batchSize());
            case Settings.THREADS -> String.valueOf(settings.threads());
            case Settings.OPTIMIZER -> String.valueOf(settings.optimizes());
            case Settings.MEMORY_LIMIT -> ByteSizes.format(settings.memoryLimit());
            case Settings.SPILL_FOLDER -> settings.spillFolder();
            case Settings.READ_MODE -> settings.permissiveReads() ? "permissive" : "failfast";
            case RuntimeMode.KEY -> "automatic";
            default -> UNDEFINED;
        };
    }
}
