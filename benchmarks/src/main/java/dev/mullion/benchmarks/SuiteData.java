package dev.mullion.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes a suite's files once. */
final class SuiteData {
    static final Path USUAL_CACHE = Path.of(System.getProperty("user.home"), ".cache", "mullion-bench");

    /** Random numbers that are the same on every machine. */
    private static final String DRAW = "CREATE MACRO draw(i, field) AS md5_number_lower((i * 16 + field)::VARCHAR)";

    private SuiteData() {}

    /** The marker is written last, so data that was cut short is made again. */
    static void make(Suite suite, Path data) throws IOException, InterruptedException {
        Path marker = Files.createDirectories(data).resolve("made");
        if (Files.exists(marker) || suite.make().isEmpty()) {
            return;
        }
        try (EngineProcess duckdb = new EngineProcess(Engine.DUCKDB.prepareSql(), data.resolve("make.log"))) {
            duckdb.runAll(List.of("SET TimeZone = 'UTC'", DRAW), data);
            duckdb.runAll(suite.make(), data);
        }
        Files.createFile(marker);
    }
}
