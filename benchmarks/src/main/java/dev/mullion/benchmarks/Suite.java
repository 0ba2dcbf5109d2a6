package dev.mullion.benchmarks;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/**
 * Queries and their data, as a TOML file gives them. Statements are filed under {@code sql}, or under the name of an
 * engine that needs its own. In {@code make} and {@code setup}, <code>${data}</code> is the suite's folder.
 *
 * @param launch whether each run starts the engine anew, and is timed from then
 * @param make the DuckDB statements that write the data
 */
record Suite(
        boolean launch,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> make,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, List<String>> setup,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Map<String, String>> query) {
    private static final String COMMON = "sql";

    /** A built-in suite by its name, or a file whose name ends in {@code .toml}. */
    static Suite load(String name) throws IOException {
        if (name.endsWith(".toml")) {
            return new TomlMapper().readValue(new File(name), Suite.class);
        }
        try (InputStream text = Suite.class.getResourceAsStream(name + ".toml")) {
            if (text == null) {
                throw new FileNotFoundException("There is no suite named " + name + ". See --help for the names.");
            }
            return new TomlMapper().readValue(text, Suite.class);
        }
    }

    List<String> setupFor(Engine engine) {
        return setup.getOrDefault(engine.toString(), setup.getOrDefault(COMMON, List.of()));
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
