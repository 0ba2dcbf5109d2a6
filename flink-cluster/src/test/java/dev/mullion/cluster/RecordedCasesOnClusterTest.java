package dev.mullion.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mullion.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs some statements of every conformance file here and on the cluster. {@code -Dsample=N} says how many of each file,
 * and {@code -Dseed=N} which.
 */
@Tag("servers")
class RecordedCasesOnClusterTest {
    private static final Path FILES = Path.of("../api/src/test/resources/conformance");

    @TestFactory
    List<DynamicTest> theClusterAnswersAsThisProcessDoes() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(FILES)) {
            for (Path file : files.filter(each -> each.toString().endsWith(".jsonl"))
                    .sorted()
                    .toList()) {
                List<JsonNode> cases = new ObjectMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(file.toFile())
                        .readAll();
                cases.removeIf(recorded -> recorded.has("files")); // These are streams.
                Collections.shuffle(cases, new Random(Long.getLong("seed", 1)));
                cases.stream()
                        .limit(Integer.getInteger("sample", 1))
                        .forEach(recorded ->
                                tests.add(dynamicTest(recorded.get("id").asText(), () -> compare(recorded))));
            }
        }
        assertThat(tests).hasSizeGreaterThan(30);
        return tests;
    }

    private static void compare(JsonNode recorded) {
        assertThat(outcome(Sessions.onCluster(), recorded))
                .as(recorded.get("sql").asText())
                .isEqualTo(outcome(Sessions.local(), recorded));
    }

    private static List<String> outcome(Session.Builder builder, JsonNode recorded) {
        recorded.path("conf")
                .properties()
                .forEach(
                        entry -> builder.config(entry.getKey(), entry.getValue().asText()));
        try (Session session = builder.create()) {
            recorded.path("setup").forEach(sql -> session.execute(sql.asText()));
            // Most cases read no table, and would stay in the client.
            session.conf().set("mullion.flink.constants", "cluster");
            return Sessions.outcome(session, recorded.get("sql").asText());
        }
    }
}
