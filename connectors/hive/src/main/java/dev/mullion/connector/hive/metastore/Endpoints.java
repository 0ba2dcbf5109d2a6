package dev.mullion.connector.hive.metastore;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Durations;
import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.catalog.MetastoreProvider;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where the servers of one metastore listen, and how long each may take, as Hive's settings give it.
 *
 * @param connectMillis for opening a connection, and again for the first answer on it
 * @param answerMillis for each later answer
 */
record Endpoints(List<Address> addresses, int connectMillis, int answerMillis) {
    private static final Pattern URI =
            Pattern.compile("(?i)thrift://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?");
    private static final int USUAL_PORT = 9083;
    private static final int LAST_PORT = 65535;
    private static final List<String> OTHER_TRANSPORTS = List.of(
            "hive.metastore.sasl.enabled",
            "hive.metastore.use.SSL",
            "hive.metastore.thrift.framed.transport.enabled",
            "hive.metastore.thrift.compact.protocol.enabled");

    record Address(String host, int port) {
        @Override
        public String toString() {
            return "thrift://" + host + ":" + port;
        }
    }

    static Endpoints of(Settings settings) {
        for (String key : OTHER_TRANSPORTS) {
            if (Boolean.parseBoolean(setting(settings, key, "false"))) {
                throw Condition.UNSUPPORTED_FEATURE.error("%s is not supported, only a plain Thrift connection.", key);
            }
        }
        return new Endpoints(
                Stream.of(setting(settings, MetastoreProvider.HIVE_URIS, "").split(",", -1))
                        .map(Endpoints::address)
                        .toList(),
                millis(settings, "hive.metastore.client.connection.timeout", "5s"),
                millis(settings, "hive.metastore.client.socket.timeout", "600s"));
    }

    private static Address address(String uri) {
        Matcher parts = URI.matcher(uri.strip());
        int port = !parts.matches() ? 0 : parts.group(2) == null ? USUAL_PORT : Integer.parseInt(parts.group(2));
        if (port < 1 || port > LAST_PORT) {
            throw Condition.INVALID_CONF_VALUE.error(
                    "%s takes addresses such as thrift://host:9083, not '%s'.",
                    MetastoreProvider.HIVE_URIS, uri.replaceFirst("[^/]*@", "...@"));
        }
        return new Address(parts.group(1), port);
    }

    /** Hive takes a bare number as seconds. */
    private static int millis(Settings settings, String key, String usual) {
        String text = setting(settings, key, usual);
        Duration length = Durations.parse(text.matches("\\d+") ? text + "s" : text)
                .orElseThrow(() ->
                        Condition.INVALID_CONF_VALUE.error("%s must be a duration such as 30s, not '%s'.", key, text));
        return Math.clamp(length.toMillis(), 0, Integer.MAX_VALUE);
    }

    private static String setting(Settings settings, String key, String usual) {
        return settings.values()
                .getOrDefault(key, settings.values().getOrDefault("spark.hadoop." + key, usual))
                .strip();
    }
}
