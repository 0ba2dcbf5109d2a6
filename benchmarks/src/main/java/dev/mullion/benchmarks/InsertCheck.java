package dev.mullion.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Gets an answer from a query of the form {@code INSERT INTO discard}, by running it once more into files.
 *
 * @param sink creates the table {@code kept} over a folder in <code>${data}</code>
 * @param summary the DuckDB query that sums up those files
 */
record InsertCheck(String sink, String summary) {
    JsonNode summarize(EngineProcess engine, String insert, Path data) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(data, "check");
        try {
            engine.runAll(
                    List.of("DROP TEMPORARY TABLE IF EXISTS kept", sink, insert.replace("INTO discard", "INTO kept")),
                    folder);
            return EngineProcess.askDuckdb(summary, folder, data.resolve("check.log"));
        } finally {
            Folders.delete(folder);
        }
    }
}
