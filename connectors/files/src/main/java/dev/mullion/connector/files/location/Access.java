package dev.mullion.connector.files.location;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Durations;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.plugin.Plugins;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings that open remote stores. They may hold keys, and so are never shown. */
public record Access(Map<String, String> settings) implements Serializable {
    private static final String LEASE = "mullion.storage.lease";
    private static final Duration USUAL_LEASE = Duration.ofSeconds(30);

    private static volatile RemoteStore.@Nullable Provider provider;

    static Access of(Settings session, String scheme) {
        Map<String, String> settings = new HashMap<>(provider(scheme).settingsOf(session));
        settings.put(LEASE, String.valueOf(leaseOf(session).toMillis()));
        return new Access(Map.copyOf(settings));
    }

    RemoteStore connect(String scheme, String root) {
        return provider(scheme).connect(root, settings);
    }

    long leaseMillis() {
        return Long.parseLong(requireNonNull(settings.get(LEASE)));
    }

    @Override
    public String toString() {
        return "(hidden)";
    }

    private static Duration leaseOf(Settings session) {
        String written = session.values().get(LEASE);
        return written == null
                ? USUAL_LEASE
                : Durations.parse(written)
                        .filter(time -> time.toSeconds() >= 3 && time.toSeconds() <= 1800)
                        .orElseThrow(() -> Condition.INVALID_CONF_VALUE
                                .sub("TYPE_MISMATCH")
                                .error("%s must be from 3 s to 30 min, not '%s'.", LEASE, written));
    }

    private static RemoteStore.Provider provider(String scheme) {
        RemoteStore.Provider found = provider;
        if (found == null) {
            found = Plugins.load(RemoteStore.Provider.class, "hadoop").stream()
                    .findFirst()
                    .orElseThrow(() -> Condition.UNSUPPORTED_FEATURE
                            .error("Paths that start with %s:// need the Hadoop connector.", scheme)
                            .hint("Add dev.mullion:mullion-hadoop to the program's dependencies."));
            provider = found;
        }
        return found;
    }
}
