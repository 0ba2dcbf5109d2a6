package dev.mullion.conformance;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A statement with Spark's answer to it: either columns and rows, or the condition of an error. A case with
 * {@code files} is a stream over them, whose rows were recorded from Flink without their columns.
 */
record RecordedCase(
        String id,
        Map<String, String> conf,
        Map<String, String> files,
        List<String> setup,
        String sql,
        boolean ordered,
        @Nullable List<Column> columns,
        @Nullable List<List<String>> rows,
        @Nullable String error) {
    record Column(String name, String type) {}

    RecordedCase {
        conf = Objects.requireNonNullElse(conf, Map.of());
        files = Objects.requireNonNullElse(files, Map.of());
        setup = Objects.requireNonNullElse(setup, List.of());
    }

    /** The cases of a JSON Lines file, by their file and line. */
    static Map<String, RecordedCase> read(Path file) throws IOException {
        ObjectReader reader = new ObjectMapper().readerFor(RecordedCase.class);
        Map<String, RecordedCase> cases = new LinkedHashMap<>();
        for (String line : Files.readAllLines(file)) {
            cases.put(file.getFileName() + ":" + (cases.size() + 1), reader.readValue(line));
        }
        return cases;
    }
}
