package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.Session;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.ByteSizes;
import dev.mullion.columns.setting.Jars;
import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The options that every command has, and the session that they describe. */
record SessionOptions(Map<String, String> settings, Streams streams) {
    static final String NAME = "spark.app.name";

    private static final String CONF = "--conf";
    private static final String PROPERTIES = "--properties-file";
    private static final String DRIVER_CORES = "spark.driver.cores";
    private static final String DRIVER_MEMORY = "spark.driver.memory";
    private static final String EXECUTORS = "spark.executor.instances";
    private static final String EXECUTOR_CORES = "spark.executor.cores";
    private static final String EXECUTOR_MEMORY = "spark.executor.memory";
    private static final int MOST_CORES = 1 << 15;

    private static final List<SettingFlag> FLAGS = List.of(
            new SettingFlag(
                    "--master", "MASTER", Settings.MASTER, "local[*] (the default), local[N] or flink://HOST:PORT."),
            new SettingFlag("--name", "NAME", NAME, "The application's name."),
            new SettingFlag("--jars", "JAR,...", Jars.KEY, "Jars with JDBC drivers or functions."),
            new SettingFlag("--driver-memory", "SIZE", DRIVER_MEMORY, "The heap of this process, such as 4g."),
            new SettingFlag("--driver-cores", "N", DRIVER_CORES, "The threads of this process."),
            new SettingFlag("--num-executors", "N", EXECUTORS, "On a cluster, how many executors to use."),
            new SettingFlag("--executor-cores", "N", EXECUTOR_CORES, "On a cluster, the cores of each executor."),
            new SettingFlag("--executor-memory", "SIZE", EXECUTOR_MEMORY, "On a cluster, the memory of each."));

    static CommandSpec mixin() {
        CommandSpec mixin = CommandSpec.create()
                .addOption(OptionSpec.builder("-c", CONF)
                        .type(Map.class)
                        .auxiliaryTypes(String.class, String.class)
                        .paramLabel("KEY=VALUE")
                        .description("A setting to start with. May be repeated.")
                        .build())
                .addOption(OptionSpec.builder(PROPERTIES)
                        .type(Path.class)
                        .paramLabel("FILE")
                        .description("Settings in the form of spark-defaults.conf.")
                        .build());
        FLAGS.forEach(flag -> mixin.addOption(flag.option()));
        return mixin.addMixin("displays", Displays.mixin());
    }

    /** As in spark-submit, a flag wins over {@code --conf}, and that over the file. */
    static SessionOptions of(ParseResult options, Streams streams) {
        Map<String, String> settings = new LinkedHashMap<>();
        if (options.hasMatchedOption(PROPERTIES)) {
            Properties file = read(options.matchedOptionValue(PROPERTIES, Path.of("")));
            file.stringPropertyNames()
                    .forEach(key -> settings.put(key, file.getProperty(key).strip()));
        }
        settings.putAll(options.matchedOptionValue(CONF, Map.of()));
        FLAGS.forEach(flag -> flag.copy(options, settings));
        return new SessionOptions(settings, streams);
    }

    private static Properties read(Path file) {
        try (Reader text = Files.newBufferedReader(file, UTF_8)) {
            Properties properties = new Properties();
            properties.load(text);
            return properties;
        } catch (IOException | IllegalArgumentException unreadable) {
            throw Condition.INVALID_PARAMETER_VALUE.error(
                    "Cannot read %s as a properties file in UTF-8: %s", file, unreadable);
        }
    }

    /** Checks the settings, and tells of those that do not apply. */
    Session.Builder builder() {
        Settings given = new Settings(settings);
        checkSizes(given);
        Session.Builder builder = Session.builder();
        String master = settings.getOrDefault(Settings.MASTER, "local[*]").strip();
        if (settings.containsKey(Settings.MASTER)) {
            builder.master(master);
        }
        boolean isLocal = master.startsWith("local");
        if (settings.containsKey(DRIVER_CORES)) {
            if (isLocal && !master.contains("*")) {
                streams.note(DRIVER_CORES + " does not apply, as the master says how many threads to use.");
            } else {
                builder.config(Settings.THREADS, given.number(DRIVER_CORES, 1, MOST_CORES));
            }
        }
        for (String key : List.of(EXECUTORS, EXECUTOR_CORES, EXECUTOR_MEMORY)) {
            if (isLocal && settings.containsKey(key)) {
                streams.note(key + " does not apply to a local master, which has no executors.");
            }
        }
        // CREATE FUNCTION looks for classes there.
        Thread.currentThread().setContextClassLoader(Jars.loader(given));
        return builder.config(settings);
    }

    private void checkSizes(Settings given) {
        for (String key : List.of(DRIVER_CORES, EXECUTORS, EXECUTOR_CORES)) {
            given.number(key, 1, MOST_CORES);
        }
        for (String key : List.of(DRIVER_MEMORY, EXECUTOR_MEMORY)) {
            String size = settings.get(key);
            if (size != null && ByteSizes.parse(size).orElse(0) == 0) {
                throw Condition.INVALID_CONF_VALUE.error("%s must be a size such as 512m or 4g, not '%s'.", key, size);
            }
        }
    }
}
