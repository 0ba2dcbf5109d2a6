package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** Settings for an environment, by the keys that SQL's {@code SET} takes. */
public final class Configuration {
    private final Map<String, String> values = new LinkedHashMap<>();

    public static Configuration fromMap(Map<String, String> values) {
        Configuration configuration = new Configuration();
        configuration.values.putAll(values);
        return configuration;
    }

    public void setString(String key, String value) {
        values.put(key, value);
    }

    @CanIgnoreReturnValue
    public <T> Configuration set(ConfigOption<T> option, T value) {
        setString(option.key(), value instanceof Duration time ? time.toMillis() + " ms" : String.valueOf(value));
        return this;
    }

    public Map<String, String> toMap() {
        return new LinkedHashMap<>(values);
    }
}
