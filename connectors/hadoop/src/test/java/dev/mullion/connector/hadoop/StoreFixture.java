package dev.mullion.connector.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.files.location.Location;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** A session, and a new folder in one of the servers. */
@Tag("servers")
abstract class StoreFixture {
    @TempDir
    Path local;

    Map<String, String> settings;
    Session session;
    String base;

    /** Such as {@code s3a://bucket}. */
    abstract String root() throws Exception;

    @BeforeEach
    void open() throws Exception {
        settings = new HashMap<>(Servers.s3Settings());
        settings.put("spark.sql.warehouse.dir", local.resolve("warehouse").toString());
        settings.put("mullion.storage.lease", "10 min");
        session = newSession();
        base = root() + "/" + UUID.randomUUID();
    }

    @AfterEach
    void close() {
        session.close();
    }

    Session newSession() {
        return Session.builder().config(settings).create();
    }

    Path path(String name) {
        return Location.of(base + "/" + name, new Settings(settings)).path();
    }

    void put(String name, String text) throws IOException {
        Files.writeString(path(name), text);
    }

    /** The files below a folder, hidden ones too. */
    List<String> files(String folder) throws IOException {
        try (Stream<Path> paths = Files.walk(path(folder))) {
            return paths.filter(Files::isRegularFile)
                    .map(file -> path(folder).relativize(file).toString())
                    .toList();
        }
    }

    /** Runs statements in which {@code $} stands for the test's folder. */
    void run(String... statements) {
        Stream.of(statements).forEach(this::rows);
    }

    List<String> rows(String statement) {
        return rows(session, statement);
    }

    /** Each row as its values with bars between them. */
    List<String> rows(Session in, String statement) {
        return in.sql(statement.replace("$", base)).collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(index -> String.valueOf(row.get(index)))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    void refused(String statement, String... words) {
        assertThatThrownBy(() -> rows(statement))
                .isInstanceOf(MullionException.class)
                .hasMessageContainingAll(words)
                .satisfies(error -> {
                    StringWriter trace = new StringWriter();
                    error.printStackTrace(new PrintWriter(trace));
                    assertThat(trace.toString()).doesNotContain(Servers.SECRET_KEY, Servers.ACCESS_KEY);
                });
    }
}
