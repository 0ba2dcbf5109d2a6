package dev.mullion.benchmarks;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Queries and their data, as a TOML file gives them. Statements are filed under {@code sql}, or under the name of an
 * engine that needs its own. In all of them, <code>${data}</code> is the suite's folder. A query may be several statements,
 * each ending its line with a semicolon. One that writes files has a {@code summary}, by which DuckDB gives its answer.
 *
 * @param launch whether each run starts the engine anew, and is timed from then
 * @param jobs whether the statements name DataStream jobs and are not SQL
 * @param engines those to run unless the command line names others
 * @param runs the counted runs unless the command line gives a number
 * @param tolerance by how much fractions may differ, besides in their last digits
 * @param make the DuckDB statements that write the data
 * @param check how to get an answer from a query that discards its rows
 */
record Suite(
        boolean launch,
        boolean jobs,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Engine> engines,
        @Nullable Integer runs,
        double tolerance,
        @Nullable InsertCheck check,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> make,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, List<String>> setup,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Map<String, String>> query) {
    private static final String COMMON = "sql";
    private static final int USUAL_RUNS = 3;

    Suite {
        engines = engines.isEmpty() ? List.of(Engine.MULLION, Engine.DUCKDB, Engine.SPARK) : engines;
    }

    /** A built-in suite by its name, or a file whose name ends in {@code .toml}. */
    static Suite load(String name) throws IOException {
        TomlMapper mapper = TomlMapper.builder()
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .build();
        if (name.endsWith(".toml")) {
            return mapper.readValue(new File(name), Suite.class);
        }
        try (InputStream text = Suite.class.getResourceAsStream(name + ".toml")) {
            if (text == null) {
                throw new FileNotFoundException("There is no suite named " + name + ". See --help for the names.");
            }
            return mapper.readValue(text, Suite.class);
        }
    }

    int countedRuns() {
        return runs == null ? USUAL_RUNS : runs;
    }

    List<String> setupFor(Engine engine) {
        return setup.getOrDefault(engine.toString(), setup.getOrDefault(COMMON, List.of()));
    }

    @Nullable
    String summaryOf(String name) {
        return query.getOrDefault(name, Map.of()).get("summary");
    }

    String sqlFor(Engine engine, String name) throws IOException {
        Map<String, String> versions = query.getOrDefault(name, Map.of());
        String sql = versions.getOrDefault(engine.toString(), versions.get(COMMON));
        if (sql == null) {
            throw new IOException("The query " + name + " has neither `" + engine + "` nor `" + COMMON + "`.");
        }
        return sql;
    }
}
