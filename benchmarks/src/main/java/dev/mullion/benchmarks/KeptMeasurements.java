package dev.mullion.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The last measurement of each query on one engine, in a folder beside the data. */
record KeptMeasurements(Path folder) {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Entry(String sql, Measurement measurement) {}

    /** Nothing if the query's text has changed since. */
    Optional<Measurement> find(String query, String sql) throws IOException {
        Path file = folder.resolve(query + ".json");
        return Files.exists(file)
                ? Optional.of(JSON.readValue(file.toFile(), Entry.class))
                        .filter(entry -> entry.sql.equals(sql))
                        .map(Entry::measurement)
                : Optional.empty();
    }

    void keep(String query, String sql, Measurement measurement) throws IOException {
        Files.write(
                Files.createDirectories(folder).resolve(query + ".json"),
                JSON.writeValueAsBytes(new Entry(sql, measurement)));
    }
}
