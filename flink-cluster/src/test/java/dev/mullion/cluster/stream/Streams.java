package dev.mullion.cluster.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mullion.Row;
import dev.mullion.Session;
import dev.mullion.cluster.SharedCluster;
import dev.mullion.columns.setting.Settings;
import dev.mullion.stream.Configuration;
import dev.mullion.stream.StreamExecutionEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What the tests of streams on the shared cluster have in common. */
final class Streams {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private Streams() {}

    static Session.Builder local() {
        return Session.builder().config(Settings.TIME_ZONE, "UTC").config("execution.runtime-mode", "streaming");
    }

    static Session.Builder remote(int parallelism) {
        return local().config(SharedCluster.settings()).config(Settings.STREAM_PARALLELISM, parallelism);
    }

    static StreamExecutionEnvironment environment(int parallelism, Map<String, String> settings) {
        Configuration configuration = new Configuration();
        SharedCluster.settings().forEach(configuration::setString);
        settings.forEach(configuration::setString);
        return StreamExecutionEnvironment.getExecutionEnvironment(configuration).setParallelism(parallelism);
    }

    static List<String> rows(Session session, String sql) {
        return session.sql(sql).collectAsList().stream().map(Row::toString).toList();
    }

    /** The lines of a folder's visible parts. */
    static List<String> lines(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.filter(
                                each -> each.getFileName().toString().startsWith("part-"))
                        .toList()) {
                    lines.addAll(Files.readAllLines(file));
                }
            }
        }
        return lines;
    }

    static JsonNode ask(String path) throws IOException {
        return new ObjectMapper().readTree(SharedCluster.get().get(path));
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            SharedCluster.get().requireAlive();
            assertThat(System.nanoTime()).as("the wait for %s", what).isLessThan(deadline);
            Thread.sleep(50);
        }
    }
}
