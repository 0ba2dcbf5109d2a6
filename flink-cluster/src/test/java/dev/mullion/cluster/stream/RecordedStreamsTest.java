package dev.mullion.cluster.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mullion.Session;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import dev.mullion.stream.window.RecordedCase;
import dev.mullion.stream.window.RecordedJob;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Replays every n-th of the recorded streams on the cluster. {@code -Dstreams.every=1} takes them all. */
@Tag("servers")
class RecordedStreamsTest {
    private static final int EVERY = Integer.getInteger("streams.every", 14);
    private static final int PARALLELISM = 3;

    /** So that a case takes several batches. */
    private static final int BATCH_SIZE = 7;

    private record Answer(List<String> rows, long lateRows) {}

    @TestFactory
    Stream<DynamicTest> sqlGivesTheRowsAndTheLateRowsOfALocalRun(@TempDir Path folder) throws IOException {
        try (InputStream lines = getClass().getResourceAsStream("/conformance/streams.jsonl")) {
            List<JsonNode> cases = new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(lines)
                    .readAll();
            return sample(cases)
                    .map(recorded -> dynamicTest(recorded.get("id").asText(), () -> {
                        for (Map.Entry<String, JsonNode> file :
                                recorded.get("files").properties()) {
                            Files.writeString(
                                    folder.resolve(file.getKey()),
                                    file.getValue().asText());
                        }
                        Answer local = answer(Streams.local(), recorded, folder);
                        assertThat(local.rows()).hasSize(recorded.get("rows").size());
                        assertThat(answer(
                                        Streams.remote(PARALLELISM).config(Settings.BATCH_SIZE, BATCH_SIZE),
                                        recorded,
                                        folder))
                                .as(recorded.get("sql").asText())
                                .isEqualTo(local);
                    }));
        }
    }

    @TestFactory
    Stream<DynamicTest> dataStreamsGiveTheRecordedAnswers() throws IOException {
        return sample(RecordedCase.all())
                .map(recorded -> dynamicTest(
                        recorded.id(),
                        () -> assertThat(RecordedJob.collect(
                                                recorded,
                                                Streams.environment(PARALLELISM, Map.of())
                                                        .setBatchSize(BATCH_SIZE))
                                        .withLateByKey())
                                .as(recorded.id())
                                .isEqualTo(recorded.expected().withLateByKey())));
    }

    private static Answer answer(Session.Builder builder, JsonNode recorded, Path folder) {
        recorded.path("conf")
                .properties()
                .forEach(setting ->
                        builder.config(setting.getKey(), setting.getValue().asText()));
        try (Session session = builder.create()) {
            recorded.get("setup").forEach(sql -> session.execute(sql.asText().replace("${dir}", folder.toString())));
            List<String> rows = new ArrayList<>();
            long late = session.execute(recorded.get("sql").asText())
                    .asText()
                    .forEachBatch(batch -> {
                        for (int row = 0; row < batch.size(); row++) {
                            int at = row;
                            rows.add(Stream.of(batch.columns())
                                    .map(column -> Values.get(column, at, ScalarType.STRING))
                                    .toList()
                                    .toString());
                        }
                    })
                    .lateRows();
            if (!recorded.get("ordered").asBoolean()) {
                rows.sort(null);
            }
            return new Answer(rows, late);
        }
    }

    private static <T> Stream<T> sample(List<T> cases) {
        return IntStream.range(0, cases.size())
                .filter(index -> index % EVERY == 0)
                .mapToObj(cases::get);
    }
}
