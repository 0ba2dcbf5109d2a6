package dev.mullion.connector.kafka.datastream;

import dev.mullion.connector.kafka.client.ClientSettings;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What the builders share. */
final class Builders {
    private Builders() {}

    static <T> T required(@Nullable T part, String what) {
        if (part == null) {
            throw new IllegalStateException("The builder lacks " + what + ".");
        }
        return part;
    }

    /** Kafka's examples also put numbers and classes into properties. */
    static void copy(Properties from, Map<String, String> to) {
        from.stringPropertyNames().forEach(name -> to.put(name, from.getProperty(name)));
        from.forEach((name, value) ->
                to.put(name.toString(), value instanceof Class<?> type ? type.getName() : value.toString()));
    }

    static ClientSettings client(Map<String, String> properties) {
        required(properties.get(ClientSettings.SERVERS), "the brokers: call setBootstrapServers");
        return new ClientSettings(properties);
    }
}
