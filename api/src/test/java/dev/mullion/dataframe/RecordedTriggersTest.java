package dev.mullion.dataframe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mullion.DataFrame;
import dev.mullion.DataStreamWriter;
import dev.mullion.streaming.StreamingQuery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Replays queries for which Spark's rows and watermark were recorded trigger by trigger, late rows and ties included. */
class RecordedTriggersTest extends Streams {
    private static final JsonNode RECORDED = recorded("triggers.json");
    private static final Map<String, String> DELAYS = Map.of("a", "5 minutes", "b", "10 minutes");

    @TestFactory
    Stream<DynamicTest> eachTriggerAgreesWithSpark() {
        for (String source : DELAYS.keySet()) {
            JsonNode files = RECORDED.get("files").get(source);
            for (int i = 0; i < files.size(); i++) {
                write(source + "/" + i + ".csv", texts(files.get(i)).toArray(String[]::new));
            }
        }
        List<DynamicTest> tests = new ArrayList<>();
        for (JsonNode each : RECORDED.get("cases")) {
            for (int batchSize : new int[] {3, 4096}) {
                String name = each.get("name").asText() + " in "
                        + each.get("mode").asText() + " mode, batches of " + batchSize;
                tests.add(DynamicTest.dynamicTest(name, () -> replay(each, batchSize)));
            }
        }
        return tests.stream();
    }

    private void replay(JsonNode recorded, int batchSize) {
        session.conf().set("mullion.batch.size", String.valueOf(batchSize));
        DELAYS.forEach((source, delay) -> declare(source, delay, recorded));
        List<String> triggers = new ArrayList<>();
        DataStreamWriter writer = session.sql(recorded.get("sql").asText())
                .writeStream()
                .outputMode(recorded.get("mode").asText())
                .foreachBatch((rows, id) -> triggers.add(sorted(asText(rows))));
        JsonNode spark = recorded.get("spark");
        if (recorded.has("refusedHere")) { // The manual lists these among the differences.
            assertThat(condition(writer::start)).contains("STREAMING_");
            return;
        }
        if (spark.has("error")) {
            // Spark numbers the errors that it has not named.
            String error = spark.get("error").asText();
            assertThat(condition(writer::start))
                    .isEqualTo(error.startsWith("_") ? "UNSUPPORTED_FEATURE.STREAMING_OPERATION" : error);
            return;
        }
        StreamingQuery query = drain(writer);
        assertThat(triggers).isEqualTo(texts(spark.get("triggers")));
        if (recorded.has("watermarkRunsAheadHere")) { // Spark filters by a subquery before it looks at the times.
            assertThat(query.lastProgress().watermark().orElseThrow())
                    .isAfter(Instant.parse(texts(spark.get("watermarks")).getLast()));
            return;
        }
        assertThat(query.recentProgress())
                .map(progress -> progress.watermark().orElse(Instant.EPOCH))
                .isEqualTo(texts(spark.get("watermarks")).stream()
                        .map(Instant::parse)
                        .toList());
    }

    private void declare(String source, String delay, JsonNode recorded) {
        DataFrame rows = session.readStream()
                .schema("k STRING, t TIMESTAMP, n INT")
                .option("maxFilesPerTrigger", 1)
                .csv(path(source));
        rows = rows.where(recorded.path("where").asText("true")).withWatermark("t", delay);
        if (recorded.has("dropDuplicates")) {
            rows = rows.dropDuplicates(texts(recorded.get("dropDuplicates")).toArray(String[]::new));
        }
        if (recorded.has("within")) {
            rows = rows.dropDuplicatesWithinWatermark(
                    texts(recorded.get("within")).toArray(String[]::new));
        }
        rows.createOrReplaceTempView(source);
    }
}
