package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.expr;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.Session;
import dev.mullion.stream.time.ManualClock;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.StreamingQueryManager;
import dev.mullion.streaming.StreamingQueryProgress;
import dev.mullion.streaming.StreamingQueryStatus;
import dev.mullion.streaming.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class StreamingQueryTest extends Streams {
    private static final Instant TEN = Instant.parse("2024-03-01T10:00:00Z");

    private DataFrame hourly(DataFrame orders) {
        return orders.withWatermark("at", "10 minutes")
                .groupBy(window(col("at"), "1 hour"))
                .count()
                .selectExpr("hour(window.start)", "count");
    }

    @Test
    void progressTellsRowsWatermarkAndLateRows() {
        session.conf().set("spark.sql.streaming.numRecentProgressUpdates", "3");
        deliver("ann 08:30 1", "bo 10:10 1");
        StreamingQuery query = toMemory(hourly(orders()), "append").start();
        query.processAllAvailable();
        deliver("late 08:40 1", "late 07:00 1", "cy 10:05 1");
        query.processAllAvailable();
        assertThat(query.recentProgress())
                .map(each -> List.of(
                        each.batchId(),
                        each.numInputRows(),
                        each.numOutputRows(),
                        each.numRowsDroppedByWatermark(),
                        each.watermark()))
                .containsExactly(
                        List.of(0L, 2L, 0L, 0L, Optional.empty()),
                        List.of(1L, 0L, 1L, 0L, Optional.of(TEN)),
                        List.of(2L, 3L, 0L, 2L, Optional.of(TEN)));
        StreamingQueryProgress last = query.lastProgress();
        assertThat(List.of(last.id(), last.runId(), last.name())).containsExactly(query.id(), query.runId(), "result");
        assertThat(last.sources())
                .containsExactly(new StreamingQueryProgress.Source("json " + path("in"), "1", "2", 3));
        assertThat(last.processedRowsPerSecond()).isEqualTo(3000.0 / Math.max(1, last.batchDuration()));
        assertThat(query.status()).isEqualTo(new StreamingQueryStatus("Waiting for data to arrive", false, false));
        deliver("di 10:06 1");
        query.processAllAvailable();
        assertThat(query.recentProgress()).map(StreamingQueryProgress::batchId).containsExactly(1L, 2L, 3L);
        assertThat(printed(query::explain)).contains("EventTime at").doesNotContain("Analyzed");
        assertThat(printed(() -> query.explain(true))).contains("== Analyzed Logical Plan ==");
    }

    @Test
    void onceTakesEverythingInOneTrigger() {
        deliver("ann 08:30 1");
        deliver("bo 10:10 1");
        StreamingQuery query = toMemory(hourly(ordersFileByFile()), "update")
                .trigger(Trigger.Once())
                .start();
        query.awaitTermination();
        assertThat(query.recentProgress()).hasSize(1);
        assertThat(result()).isEqualTo("[10,1] [8,1]");
        assertThat(query.status().message()).isEqualTo("Stopped");
    }

    @Test
    void availableNowLeavesWhatComesLater() {
        deliver("ann 08:30 1");
        List<String> seen = new ArrayList<>();
        drain(orders().select("user").writeStream().foreachBatch((rows, id) -> {
            seen.add(rows(rows));
            deliver("bo 09:00 1");
        }));
        assertThat(seen).containsExactly("[ann]");
    }

    @Test
    void processingTimeWaitsForMultiplesOfTheInterval() throws InterruptedException {
        assertThat(List.of(
                        Trigger.ProcessingTime("1 minute"),
                        Trigger.ProcessingTime(1, TimeUnit.MINUTES),
                        Trigger.ProcessingTime(Duration.ofMinutes(1))))
                .containsOnly(Trigger.ProcessingTime(60_000));
        deliver("ann 08:30 1");
        deliver("bo 09:00 1");
        ManualClock clock = new ManualClock(70_000);
        Semaphore written = new Semaphore(0);
        try (Session timed = Session.builder().clock(clock).create()) {
            StreamingQuery query = timed.readStream()
                    .option("maxFilesPerTrigger", 1)
                    .text(path("in"))
                    .writeStream()
                    .trigger(Trigger.ProcessingTime("1 minute"))
                    .foreachBatch((rows, id) -> written.release())
                    .start();
            written.acquire();
            clock.advance(Duration.ofSeconds(49));
            assertThat(query.awaitTermination(50)).isFalse();
            clock.advance(Duration.ofSeconds(1));
            written.acquire();
            query.stop();
            assertThat(query.recentProgress())
                    .map(each -> each.timestamp().toEpochMilli())
                    .containsExactly(70_000L, 120_000L);
        }
    }

    @Test
    void aFailureReachesEveryoneWhoWaits() {
        write("in/bad.json", "{\"amount\": \"many\"}");
        StreamingQuery query = toMemory(orders(), "append").start();
        for (Runnable waiting : List.<Runnable>of(
                query::processAllAvailable, query::awaitTermination, session.streams()::awaitAnyTermination)) {
            assertThatThrownBy(waiting::run)
                    .hasMessageContainingAll("STREAM_FAILED", "bad.json")
                    .isSameAs(query.exception().orElseThrow());
        }
        assertThat(query.status().message()).startsWith("Terminated with exception");
        session.streams().resetTerminated();
        assertThat(session.streams().awaitAnyTermination(1)).isFalse();
    }

    @Test
    void aStaticSideThatFailsEndsTheQuery() {
        deliver("ann 08:30 1");
        DataFrame broken = session.range(3).selectExpr("int(1 / (id - 1)) AS amount");
        assertThatThrownBy(() -> drain(toMemory(orders().join(broken, "amount"), "append")))
                .hasMessageContaining("DIVIDE_BY_ZERO");
    }

    @Test
    void theManagerKnowsTheActiveQueries() {
        StreamingQuery first = toMemory(orders(), "append").start();
        StreamingQuery second = orders().writeStream().format("noop").start();
        StreamingQueryManager streams = session.streams();
        assertThat(streams.active()).containsExactly(first, second);
        assertThat(streams.get(second.id().toString())).isSameAs(second);
        assertThat(second.name()).isNull();
        assertThat(condition(toMemory(orders().select("user"), "append")::start))
                .isEqualTo("STREAMING_QUERY_NAME_IN_USE");
        assertThat(session.table("result").columns()).hasSize(3);
        first.stop();
        assertThat(streams.awaitAnyTermination(1)).isTrue();
        assertThat(streams.get(first.id())).isNull();
        assertThat(condition(() -> second.awaitTermination(0))).startsWith("INVALID_PARAMETER_VALUE");
    }

    @Test
    void aSinkMayStopItsQueryButNotWaitForIt() {
        deliver("ann 08:30 1");
        deliver("bo 09:00 1");
        List<String> seen = new ArrayList<>();
        ordersFileByFile()
                .writeStream()
                .foreachBatch((rows, id) -> {
                    StreamingQuery own = session.streams().active().getFirst();
                    seen.add(own.status().isTriggerActive() + " " + condition(own::processAllAvailable));
                    own.stop();
                })
                .start()
                .awaitTermination();
        assertThat(seen).containsExactly("true UNSUPPORTED_FEATURE");
    }

    @Test
    void closingTheSessionStopsItsQueriesAndLeavesNoThread() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        deliver("ann 08:30 1");
        CountDownLatch inSink = new CountDownLatch(1);
        DataFrame flood = session.readStream()
                .format("rate-micro-batch")
                .option("rowsPerBatch", Integer.MAX_VALUE)
                .load();
        List<StreamingQuery> queries = List.of(
                toMemory(hourly(orders()), "update")
                        .trigger(Trigger.ProcessingTime("1 day"))
                        .start(),
                flood.groupBy(expr("value % 7"))
                        .count()
                        .writeStream()
                        .outputMode("update")
                        .format("noop")
                        .start(),
                orders().writeStream()
                        .foreachBatch((rows, id) -> {
                            inSink.countDown();
                            new CountDownLatch(1).await();
                        })
                        .start());
        inSink.await();
        session.close();
        assertThat(queries)
                .noneMatch(StreamingQuery::isActive)
                .allMatch(query -> query.exception().isEmpty());
        // A timer's pool counts as ended a moment before its thread has.
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            assertThat(before.contains(thread)
                            || !thread.getName().startsWith("mullion")
                            || (thread.getName().equals("mullion-timer") && thread.join(Duration.ofSeconds(5))))
                    .as(thread.getName())
                    .isTrue();
        }
    }

    @Test
    void withWatermarkChecksItsArgumentsAndKeepsNames() {
        deliver("ann 08:30 1");
        DataFrame orders = orders();
        assertThat(triggers(
                        orders.as("o").withWatermark("at", "1 hour").select(col("o.user"), orders.col("amount")),
                        "append"))
                .containsExactly("[ann,1]");
        assertThat(condition(() -> orders.withWatermark("at", "soon"))).isEqualTo("CANNOT_PARSE_INTERVAL");
        assertThat(condition(() -> orders.withWatermark("at", "-1 hour"))).startsWith("INVALID_PARAMETER_VALUE");
        assertThat(condition(() -> orders.withWatermark("when", "1 hour"))).startsWith("UNRESOLVED_COLUMN");
        assertThatThrownBy(toMemory(orders.dropDuplicatesWithinWatermark("user"), "append")::start)
                .hasMessageContaining("withWatermark");
        DataFrame table = session.read().schema(SCHEMA).json(path("in"));
        assertThat(rows(hourly(table))).isEqualTo("[8,1]");
        assertThat(condition(table::dropDuplicatesWithinWatermark)).isEqualTo("UNSUPPORTED_FEATURE");
    }

    @Test
    void theFastestOfSeveralWatermarksMayLead() {
        deliver("ann 08:30 1", "bo 10:10 1");
        DataFrame both = orders().withWatermark("at", "10 minutes")
                .union(orders().withWatermark("at", "1 day"))
                .dropDuplicates();
        assertThat(drain(toMemory(both, "append")).lastProgress().watermark())
                .contains(TEN.plusSeconds(600).minus(Duration.ofDays(1)));
        session.conf().set("spark.sql.streaming.multipleWatermarkPolicy", "max");
        assertThat(drain(toMemory(both, "append")).lastProgress().watermark()).contains(TEN);
        session.conf().set("spark.sql.streaming.noDataMicroBatches.enabled", "false");
        assertThat(drain(toMemory(both, "append")).recentProgress()).hasSize(1);
    }

    @Test
    void aQueryThatNeedsNoInputEnds() {
        toMemory(orders().where("1 = 0").groupBy().count(), "complete").start().awaitTermination();
        assertThat(result()).isEqualTo("[0]");
    }
}
