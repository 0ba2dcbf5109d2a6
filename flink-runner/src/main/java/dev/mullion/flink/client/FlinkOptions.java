package dev.mullion.flink.client;

import dev.mullion.columns.setting.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;

/** The settings that are Flink's own options. No others are passed on, since Flink shows and logs its options. */
public final class FlinkOptions {
    private static final Pattern OF_CONNECTION = Pattern.compile("(rest|security\\.ssl)\\..*");
    private static final Pattern OF_JOB = Pattern.compile("(execution|pipeline|state|restart-strategy)\\..*");

    private FlinkOptions() {}

    public static Configuration ofJob(Settings settings) {
        Configuration options = matching(settings, OF_JOB);
        // The engine has decided on these two.
        options.removeKey("execution.runtime-mode");
        options.removeKey("pipeline.name");
        return options;
    }

    static Configuration ofConnection(Settings settings) {
        return matching(settings, OF_CONNECTION);
    }

    private static Configuration matching(Settings settings, Pattern keys) {
        Map<String, String> values = new HashMap<>(settings.values());
        values.keySet().removeIf(keys.asMatchPredicate().negate());
        return Configuration.fromMap(values);
    }
}
