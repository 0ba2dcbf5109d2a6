package dev.mullion.connector.hadoop;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import java.net.MalformedURLException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.impl.AWSClientConfig;

/** Gathers Hadoop's settings from a session and its environment. */
final class HadoopSettings {
    private static final String PREFIX = "spark.hadoop.";
    private static final String CONF_DIR = "HADOOP_CONF_DIR";
    private static final String ACCESS_KEY = "fs.s3a.access.key";

    /** Hadoop's own defaults try a server that is down for minutes. Those for a server that throttles stay. */
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("fs.s3a.attempts.maximum", "1"),
            Map.entry("fs.s3a.retry.limit", "2"),
            Map.entry("fs.s3a.retry.interval", "250ms"),
            Map.entry("fs.s3a.connection.establish.timeout", "5s"),
            Map.entry("fs.s3a.connection.timeout", "30s"),
            Map.entry("ipc.client.connect.max.retries", "2"),
            Map.entry("ipc.client.connect.max.retries.on.timeouts", "1"),
            Map.entry("ipc.client.connect.timeout", "5000"),
            Map.entry("dfs.client.failover.max.attempts", "6"),
            // Closing a file waits as long in all as by default, but starts with a pause of 25 ms and not 400.
            Map.entry("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "25"),
            Map.entry("dfs.client.block.write.locateFollowingBlock.retries", "9"),
            // The default stream caches by name, and so misreads a file that was replaced. Ranges are chosen here
            // anyway.
            Map.entry("fs.s3a.input.stream.type", "classic"),
            // This spares the requests that look for what is in a new file's way.
            Map.entry("fs.s3a.performance.flags", "create"));

    /** The variables that Spark hands on to its workers. */
    private static final Map<String, String> KEY_VARIABLES = Map.of(
            "AWS_ACCESS_KEY_ID", ACCESS_KEY,
            "AWS_SECRET_ACCESS_KEY", "fs.s3a.secret.key",
            "AWS_SESSION_TOKEN", "fs.s3a.session.token");

    private static final Map<String, Map<String, String>> SITES = new ConcurrentHashMap<>();

    private HadoopSettings() {}

    /** The session's settings overrule the site's files. Keys come from variables only if neither has one. */
    static Map<String, String> of(Settings session, Map<String, String> environment) {
        Map<String, String> all = new HashMap<>();
        String site = environment.getOrDefault(CONF_DIR, "");
        if (!site.isBlank()) {
            all.putAll(SITES.computeIfAbsent(site, HadoopSettings::readSite));
        }
        session.values().forEach((key, value) -> {
            if (key.startsWith(PREFIX)) {
                all.put(key.substring(PREFIX.length()), value);
            }
        });
        session.values().forEach((key, value) -> {
            if (key.startsWith("fs.") || key.startsWith("dfs.")) {
                all.put(key, value);
            }
        });
        if (!all.containsKey(ACCESS_KEY)) {
            KEY_VARIABLES.forEach((variable, key) ->
                    Optional.ofNullable(environment.get(variable)).ifPresent(value -> all.put(key, value)));
        }
        Optional.ofNullable(environment.get("AWS_ENDPOINT_URL"))
                .ifPresent(url -> all.putIfAbsent("fs.s3a.endpoint", url));
        return all;
    }

    /** The defaults here overrule Hadoop's, but not a site's file on the class path. */
    static Configuration configuration(Map<String, String> settings) {
        // S3A would raise the time for connecting to 15 seconds.
        AWSClientConfig.setMinimumOperationDuration(Duration.ofSeconds(1));
        Configuration configuration = new Configuration();
        DEFAULTS.forEach((key, value) -> {
            String[] sources = configuration.getPropertySources(key);
            if (sources == null || sources[sources.length - 1].endsWith("-default.xml")) {
                configuration.set(key, value);
            }
        });
        settings.forEach(configuration::set);
        return configuration;
    }

    private static Map<String, String> readSite(String folder) {
        if (!Files.isDirectory(Path.of(folder))) {
            throw Condition.INVALID_CONF_VALUE.error("%s names %s, which is not a folder.", CONF_DIR, folder);
        }
        Map<String, String> values = new HashMap<>();
        for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
            Path file = Path.of(folder, name);
            try {
                if (Files.exists(file)) {
                    Configuration site = new Configuration(false);
                    site.addResource(file.toUri().toURL());
                    site.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
                }
            } catch (MalformedURLException | RuntimeException unreadable) {
                // The parser's message may quote a key.
                throw Condition.INVALID_CONF_VALUE.error("%s cannot be read as Hadoop's settings in XML.", file);
            }
        }
        return values;
    }
}
