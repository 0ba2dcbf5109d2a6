package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.session.SessionSettings;
import java.util.Map;
import java.util.Optional;

/** A session's settings, as SET and RESET change them. */
public final class RuntimeConfig {
    private final SessionSettings settings;

    RuntimeConfig(SessionSettings settings) {
        this.settings = settings;
    }

    /** Sets a key to the text of the value. A value that the key cannot take is an error. */
    public void set(String key, Object value) {
        settings.set(key, value.toString());
    }

    /** The value in force, which may be the key's default. A key that has none is an error. */
    public String get(String key) {
        return getOption(key)
                .orElseThrow(
                        () -> new Condition("SQL_CONF_NOT_FOUND", "42K0I").error("The setting %s has no value.", key));
    }

    /** The value that was set, or {@code otherwise}. */
    public String get(String key, String otherwise) {
        return getAll().getOrDefault(key, otherwise);
    }

    /** The value in force, if the key has one. */
    public Optional<String> getOption(String key) {
        return settings.find(key);
    }

    /** The keys that were set, sorted. */
    public Map<String, String> getAll() {
        return settings.show(null);
    }

    /** Returns the key to how the session started. */
    public void unset(String key) {
        settings.reset(key);
    }
}
