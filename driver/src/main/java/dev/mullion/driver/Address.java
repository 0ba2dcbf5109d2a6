package dev.mullion.driver;

import dev.mullion.planner.catalog.MetastoreProvider;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/**
 * What a URL and its properties ask for: {@code jdbc:mullion:[WAREHOUSE][?KEY=VALUE&...]}.
 *
 * @param url without its settings, which may hold secrets
 */
record Address(String url, Map<String, String> settings, Optional<String> schema) {
    static final String PREFIX = "jdbc:mullion:";
    static final String SCHEMA = "schema";

    /** A setting in the URL wins over a property. */
    static Address of(String url, Properties properties) throws SQLException {
        Map<String, String> settings = new HashMap<>();
        properties.stringPropertyNames().forEach(key -> settings.put(key, properties.getProperty(key)));
        // Those are only the strings, but they include the defaults.
        properties.forEach((key, value) -> settings.put(key.toString(), value.toString()));
        String[] parts = url.substring(PREFIX.length()).split("[?;]", 2);
        if (parts[0].matches("//[^/].*")) {
            throw invalid("Mullion runs inside this process, so its URL names no host.");
        }
        if (!parts[0].isEmpty()) {
            settings.put(MetastoreProvider.WAREHOUSE, decoded(parts[0]));
        }
        for (String pair : (parts.length == 1 ? "" : parts[1]).split("[&;]")) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                settings.put(decoded(pair.substring(0, equals)), decoded(pair.substring(equals + 1)));
            } else if (!pair.isEmpty()) {
                throw invalid("A setting in the URL is not of the form KEY=VALUE.");
            }
        }
        // Tools send these to every driver. As settings, SET would show them.
        settings.keySet().removeAll(Set.of("user", "password"));
        Optional<String> schema = Optional.ofNullable(settings.remove(SCHEMA));
        return new Address(PREFIX + parts[0], Map.copyOf(settings), schema);
    }

    /** A plus stays one, as in the time zone +08:00. */
    private static String decoded(String text) throws SQLException {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw invalid("A percent sign in the URL must be written as %25.");
        }
    }

    private static SQLException invalid(String reason) {
        return new SQLNonTransientConnectionException(
                reason + " Write " + PREFIX + "[WAREHOUSE][?KEY=VALUE&...].", "08001");
    }
}
