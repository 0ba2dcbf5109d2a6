package dev.mullion.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The last measurement of each query on one engine, in a folder beside the data. */
record KeptMeasurements(Path folder) {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Entry(String sql, Measurement measurement) {}

    /** Nothing if the query's text has changed since. */
    Optional<Measurement> find(String query, String sql) throws IOException {
        Path file = fileOf(query);
        return Files.exists(file)
                ? Optional.of(JSON.readValue(file.toFile(), Entry.class))
                        .filter(entry -> entry.sql.equals(sql))
                        .map(Entry::measurement)
                : Optional.empty();
    }

    void keep(String query, String sql, Measurement measurement) throws IOException {
        Files.createDirectories(folder);
        Files.write(fileOf(query), JSON.writeValueAsBytes(new Entry(sql, measurement)));
    }

    /** A query may be named for an operator, such as {@code /}. */
    private Path fileOf(String query) {
        return folder.resolve(URLEncoder.encode(query, StandardCharsets.UTF_8) + ".json");
    }
}
