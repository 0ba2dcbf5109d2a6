package dev.mullion.cluster.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mullion.Row;
import dev.mullion.Session;
import dev.mullion.columns.error.Notices;
import dev.mullion.columns.setting.Settings;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.RichMapFunction;
import dev.mullion.streaming.Trigger;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("servers")
class StreamFeaturesTest {
    private static final String NUMBERS = """
            CREATE TABLE numbers (n BIGINT, pt AS PROCTIME()) WITH ('connector' = 'datagen', 'rows-per-second' = '1000',
            'fields.n.kind' = 'sequence', 'fields.n.start' = '0', 'fields.n.end' = '1000000000')""";

    @TempDir
    Path folder;

    @Test
    void aLimitEndsAnEndlessStreamOfWindowsByTheClockThatJoinsATable() {
        try (Session session = Streams.remote(2).create()) {
            session.execute(NUMBERS);
            List<String> rows = Streams.rows(session, """
                    SELECT name FROM (
                      SELECT n % 2 AS odd, count(*) FROM TABLE(TUMBLE(TABLE numbers, DESCRIPTOR(pt), INTERVAL '0.1' SECOND))
                      GROUP BY n % 2, window_start, window_end)
                    JOIN (VALUES (1, 'odd'), (2, 'none')) AS names(k, name) ON odd = k LIMIT 3""");
            assertThat(rows).containsExactly("[odd]", "[odd]", "[odd]");
        }
    }

    @Test
    void anIdleStreamHoldsNoWindowBackAndItsOldRowsAreLateInTheMetrics() throws Exception {
        Path out = folder.resolve("out");
        try (Session session = Streams.remote(2)
                .config("table.exec.source.idle-timeout", "500 ms")
                .create()) {
            for (String table : List.of("busy", "quiet")) {
                session.execute("""
                        CREATE TABLE %s (s BIGINT, ts AS TO_TIMESTAMP_LTZ(s, 0), WATERMARK FOR ts AS ts) WITH (
                        'connector' = 'filesystem', 'path' = '%s', 'format' = 'csv', 'source.monitor-interval' = '50 ms')""".formatted(table, Files.createDirectory(folder.resolve(table))));
            }
            session.execute("""
                    CREATE TABLE counts (s BIGINT, n BIGINT) WITH ('connector' = 'filesystem', 'path' = '%s',
                    'format' = 'csv', 'sink.rolling-policy.rollover-interval' = '50 ms')""".formatted(out));
            session.execute("CREATE TEMPORARY VIEW seconds AS SELECT * FROM busy UNION ALL SELECT * FROM quiet");
            Files.writeString(folder.resolve("busy/1.csv"), "1\n1\n25\n");
            try (Running job = new Running(() -> session.execute("""
                    INSERT INTO counts SELECT s, count(*) FROM TABLE(TUMBLE(TABLE seconds, DESCRIPTOR(ts), INTERVAL '10' SECOND))
                    GROUP BY s, window_start, window_end"""))) {
                job.await("the first window", () -> !Streams.lines(out).isEmpty());
                Files.move(Files.writeString(folder.resolve("whole"), "1\n2\n3\n"), folder.resolve("quiet/1.csv"));
                job.await("the late rows", () -> metric(job, "span-1", "lateRows") == 3);
                // Flink reads the gauges one after the other, while they move.
                job.await("all the rows", () -> metric(job, "span-1", "rowsIn") == 6);
                assertThat(metric(job, "span-1", "watermark")).isBetween(24_000_000L, 25_000_000L);
                assertThat(Streams.lines(out)).containsExactly("1,2");
            }
        }
    }

    @Test
    void aFunctionThatFailsEndsAJobWithCheckpointsAndOneThatCannotTravelIsNamed() {
        StreamExecutionEnvironment environment =
                Streams.environment(2, Map.of(Settings.CHECKPOINT_FOLDER, folder.toString()));
        environment
                .fromSequence(0, 5)
                .keyBy(number -> number)
                .map(number -> 1 / (number - 3))
                .print();
        assertThatThrownBy(environment::execute)
                .hasMessageContaining("[OPERATOR_FAILED]")
                .hasMessageContaining("by zero");

        List<Long> here = new ArrayList<>();
        environment.fromSequence(0, 5).addSink(here::add);
        assertThatThrownBy(environment::execute).hasMessageContaining("TASK_NOT_SERIALIZABLE");
    }

    private static final class FailsTwice extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1;

        @Override
        public Long map(Long number) {
            throw new IllegalStateException("the first fault");
        }

        @Override
        public void close() {
            throw new IllegalStateException("the second fault");
        }
    }

    @Test
    void aFunctionThatCannotCloseAfterAFailureLeavesItsTaskManagerRunning() {
        StreamExecutionEnvironment environment = Streams.environment(1, Map.of());
        environment.fromSequence(0, 5).map(new FailsTwice()).print();
        assertThatThrownBy(environment::execute).hasMessageContaining("the first fault");
    }

    public record Square(long n) {}

    @Test
    void aJobThatTheCallerFeedsSaysThatItStaysHere() throws Exception {
        List<String> notices = new CopyOnWriteArrayList<>();
        try (Notices.Diversion ignored = Notices.divert(notices::add);
                Session session = Streams.remote(2).create()) {
            DataStream<Square> squares =
                    Streams.environment(2, Map.of()).fromSequence(1, 3).map(n -> new Square(n * n));
            assertThat(session.fromDataStream(squares, Square.class)
                            .selectExpr("sum(n)")
                            .collectAsList())
                    .map(Row::toString)
                    .containsExactly("[14]");

            Files.writeString(folder.resolve("1.csv"), "1\n2\n");
            session.readStream()
                    .schema("n INT")
                    .csv(folder.toString())
                    .writeStream()
                    .format("memory")
                    .queryName("kept")
                    .trigger(Trigger.AvailableNow())
                    .start()
                    .awaitTermination();
            session.conf().set(Settings.MASTER, "local[1]");
            assertThat(Streams.rows(session, "SELECT n FROM kept")).containsExactly("[1]", "[2]");
        }
        assertThat(notices)
                .contains(
                        "A job that converts between a DataFrame and a DataStream runs in this process, and not on the cluster.",
                        "A query of Structured Streaming runs in this process, and not on the cluster.");
    }

    /** Of the step's first lane, or -1 while Flink has not fetched it. */
    private static long metric(Running job, String step, String name) throws IOException {
        for (JsonNode vertex : job.ask("").get("vertices")) {
            String metrics = "/vertices/" + vertex.get("id").asText() + "/metrics";
            for (String id : job.ask(metrics).findValuesAsText("id")) {
                if (id.startsWith("0.") && id.endsWith(".step." + step + "." + name)) {
                    return job.ask(metrics + "?get=" + URLEncoder.encode(id, UTF_8))
                            .at("/0/value")
                            .asLong(-1);
                }
            }
        }
        return -1;
    }
}
