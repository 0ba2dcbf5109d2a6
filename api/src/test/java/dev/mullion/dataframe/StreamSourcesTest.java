package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.Session;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.source.ManualSource;
import dev.mullion.stream.time.ManualClock;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.Trigger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StreamSourcesTest extends Streams {
    private static final String UNSUPPORTED = "UNSUPPORTED_FEATURE";

    private List<String> amounts(Map<String, ?> options) {
        return triggers(
                session.readStream()
                        .schema(SCHEMA)
                        .options(options)
                        .json(path("in"))
                        .select("amount"),
                "append");
    }

    @Test
    void optionsCutFilesIntoTriggers() {
        deliver("ann 10:00 1");
        deliver("ann 10:00 2");
        deliver("ann 10:00 3");
        assertThat(amounts(Map.of())).containsExactly("[1] [2] [3]");
        assertThat(amounts(Map.of("maxFilesPerTrigger", 2))).containsExactly("[1] [2]", "[3]");
        assertThat(amounts(Map.of("maxFilesPerTrigger", 2, "latestFirst", true)))
                .containsExactly("[2] [3]", "[1]");
        assertThat(amounts(Map.of("maxBytesPerTrigger", 1))).containsExactly("[1]", "[2]", "[3]");
    }

    @Test
    void badOptionsAreRefusedWhenTheStreamIsMade() {
        assertThat(condition(() -> amounts(Map.of("maxFilesPerTrigger", 0)))).isEqualTo("INVALID_OPTIONS");
        assertThat(condition(() -> amounts(Map.of("maxFilesPerTrigger", 1, "maxBytesPerTrigger", 9))))
                .isEqualTo(UNSUPPORTED);
        assertThatThrownBy(() -> amounts(Map.of("cleanSource", "delete"))).hasMessageContaining("cleanSource");
        assertThat(condition(() -> session.readStream().json(path("in")))).isEqualTo("UNABLE_TO_INFER_SCHEMA");
        assertThat(condition(() -> session.readStream().text(path("nowhere")))).isEqualTo("PATH_NOT_FOUND");
        assertThat(condition(() -> session.readStream().format("socket").load()))
                .isEqualTo("INVALID_OPTIONS");
        assertThat(condition(() ->
                        session.readStream().format("rate").schema("a INT").load()))
                .isEqualTo(UNSUPPORTED);
        assertThatThrownBy(() -> session.readStream().format("pigeon").load())
                .hasMessageContainingAll("DATA_SOURCE_NOT_FOUND", "rate, rate-micro-batch, socket");
    }

    @Test
    void textNeedsNoSchemaAndOthersMayInferIt() {
        write("lines/1.txt", "a b", "c");
        assertThat(triggers(session.readStream().text(path("lines")), "append")).containsExactly("[a b] [c]");
        users.write().parquet(path("users"));
        session.conf().set("spark.sql.streaming.schemaInference", "true");
        assertThat(triggers(session.readStream().parquet(path("users")), "append"))
                .containsExactly(sorted(users));
    }

    @Test
    void partitionFoldersMayAppearLater() {
        StreamingQuery query = toMemory(
                        session.readStream().schema("day INT, n INT").csv(path("in")), "append")
                .start();
        query.processAllAvailable();
        assertThat(query.lastProgress()).isNull();
        write("in/day=7/1.csv", "1");
        write("in/day=8/1.csv", "2");
        query.processAllAvailable();
        assertThat(result()).isEqualTo("[7,1] [8,2]");
    }

    @Test
    void aStreamThatIsUsedTwiceIsReadOnce() {
        deliver("ann 10:00 1", "bo 10:00 2");
        DataFrame orders = orders();
        StreamingQuery query =
                drain(toMemory(orders.select("user").union(orders.selectExpr("string(amount)")), "append"));
        assertThat(result()).isEqualTo("[1] [2] [ann] [bo]");
        assertThat(query.lastProgress().numInputRows()).isEqualTo(2);
    }

    @Test
    void batchActionsRefuseAStream() {
        DataFrame counts =
                orders().withWatermark("at", "1 minute").groupBy("user").count();
        assertThat(counts.isStreaming()).isTrue();
        assertThat(Stream.<Runnable>of(counts::collect, counts::show, orders()::count, orders()::first)
                        .map(Frames::condition))
                .containsOnly("UNSUPPORTED_FEATURE.STREAMING_SOURCE_IN_BATCH_ACTION");
        assertThat(printed(counts::explain)).contains("EventTime at with a delay of 60000 ms");
    }

    @Test
    void rateFollowsTheClock() {
        ManualClock clock = new ManualClock(5000);
        try (Session timed = Session.builder().clock(clock).create()) {
            DataFrame rate =
                    timed.readStream().format("rate").option("rowsPerSecond", 2).load();
            StreamingQuery query = toMemory(rate.selectExpr("value", "unix_millis(timestamp)"), "append")
                    .start();
            query.processAllAvailable();
            clock.advance(Duration.ofMillis(2500));
            query.processAllAvailable();
            assertThat(rows(timed.table("result"))).isEqualTo("[0,5000] [1,5500] [2,6000] [3,6500]");
        }
    }

    @Test
    void aLimitEndsAnEndlessStream() {
        DataFrame rate = session.readStream()
                .format("rate-micro-batch")
                .option("rowsPerBatch", 2)
                .load();
        toMemory(rate.selectExpr("value", "unix_millis(timestamp)").limit(3), "append")
                .start()
                .awaitTermination();
        assertThat(result()).isEqualTo("[0,0] [1,0] [2,1000]");
    }

    private DataFrame linesOf(ServerSocket server) {
        return session.readStream()
                .format("socket")
                .option("host", server.getInetAddress().getHostAddress())
                .option("port", server.getLocalPort())
                .load();
    }

    @Test
    void aSocketGivesLinesUntilItIsClosed() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            DataFrame words = linesOf(server).selectExpr("explode(split(value, ' ')) AS word");
            StreamingQuery query =
                    toMemory(words.groupBy("word").count(), "complete").start();
            try (Socket client = server.accept()) {
                client.getOutputStream().write("to bé\r\nor not to\nbé".getBytes(StandardCharsets.UTF_8));
            }
            query.awaitTermination();
            assertThat(result()).isEqualTo("[bé,2] [not,1] [or,1] [to,2]");
        }
    }

    @Test
    void stoppingClosesASilentSocket() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            StreamingQuery query = toMemory(linesOf(server), "append").start();
            try (Socket client = server.accept()) {
                query.stop();
                assertThat(client.getInputStream().read()).isEqualTo(-1);
                assertThat(query.exception()).isEmpty();
            }
        }
    }

    @Test
    void aStoredTableIsReadAsItGrows() {
        session.sql("CREATE TABLE sales (n INT, day STRING) USING parquet PARTITIONED BY (day)");
        StreamingQuery query = toMemory(
                        session.readStream().option("maxFilesPerTrigger", 1).table("sales"), "append")
                .start();
        session.sql("INSERT INTO sales VALUES (1, '01'), (2, '02')");
        query.processAllAvailable();
        assertThat(result()).isEqualTo("[1,01] [2,02]");
        assertThat(query.recentProgress()).hasSize(2);
    }

    @Test
    void onlyAViewOfAStreamIsAStream() {
        deliver("ann 10:00 1");
        orders().select("user").createTempView("buyers");
        users.createTempView("users");
        assertThat(triggers(session.readStream().table("buyers"), "append")).containsExactly("[ann]");
        assertThat(condition(() -> session.readStream().table("users"))).startsWith(UNSUPPORTED);
        assertThat(condition(() -> session.readStream().table("nothing"))).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void aDeclaredTableKeepsItsOwnWatermarkAndItsEndClosesWindows() {
        write("events/1.csv", "2024-03-01 10:01:00", "2024-03-01 12:00:00", "2024-03-01 10:02:00");
        session.sql(
                "CREATE TABLE events (t TIMESTAMP(3), WATERMARK FOR t AS t) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '%s')"
                        .formatted(path("events")));
        DataFrame events = session.readStream().table("events");
        DataFrame hourly = events.groupBy(window(col("t"), "1 hour")).count().selectExpr("hour(window.start)", "count");
        for (String mode : List.of("append", "update")) {
            toMemory(hourly, mode).start().awaitTermination();
            assertThat(result()).isEqualTo("[10,1] [12,1]");
        }
        assertThatThrownBy(toMemory(events.withWatermark("t", "1 day"), "append")::start)
                .hasMessageContaining("has a watermark");
    }

    @Test
    void anEndThatComesDuringTheOnlyTriggerIsNotMissed() {
        ManualSource<Long> seconds = new ManualSource<>();
        DataFrame events = session.fromDataStream(
                        StreamExecutionEnvironment.getExecutionEnvironment().addSource(seconds), Long.class)
                .selectExpr("timestamp_seconds(value) AS time")
                .withWatermark("time", "1 minute");
        List<String> seen = new ArrayList<>();
        StreamingQuery query = events.groupBy(window(col("time"), "1 hour"))
                .count()
                .select("count")
                .writeStream()
                .trigger(Trigger.Once())
                .foreachBatch((rows, id) -> {
                    seen.add(rows(rows));
                    seconds.finish();
                    for (Thread thread : Thread.getAllStackTraces().keySet()) {
                        if (thread.getName().equals("mullion-source")) {
                            thread.join();
                        }
                    }
                })
                .start();
        seconds.send(1L);
        query.awaitTermination();
        assertThat(seen).containsExactly("", "[1]");
    }

    @Test
    void aDataStreamCanBeWritten() {
        DataFrame numbers = session.fromDataStream(
                StreamExecutionEnvironment.getExecutionEnvironment().fromData(List.of(1, 2, 2)), Integer.class);
        drain(toMemory(numbers.groupBy("value").count(), "complete"));
        assertThat(result()).isEqualTo("[1,1] [2,2]");
        assertThat(sorted(numbers.groupBy("value")
                        .count()
                        .selectExpr("1 AS one", "2 AS two")
                        .dropDuplicates("one")))
                .isEqualTo("[1,2]");
    }
}
