package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.current_timestamp;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.DataStreamWriter;
import dev.mullion.Row;
import dev.mullion.streaming.ForeachWriter;
import dev.mullion.streaming.Trigger;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StreamSinksTest extends Streams {
    @BeforeEach
    void deliverTwice() {
        deliver("ann 10:00 1", "bo 10:05 2");
        deliver("ann 10:30 4");
    }

    private DataFrame totals() {
        return ordersFileByFile().groupBy("user").sum("amount").toDF("user", "total");
    }

    @Test
    void theConsoleShowsEachTrigger() {
        String text = printed(() -> drain(totals().orderBy("total")
                .writeStream()
                .outputMode("complete")
                .format("console")
                .option("numRows", 1)));
        assertThat(text.lines().filter(line -> !line.startsWith("+-") && !line.isEmpty()))
                .containsSubsequence(
                        "-".repeat(43),
                        "Batch: 0",
                        "| ann|    1|",
                        "only showing top 1 row",
                        "Batch: 1",
                        "|  bo|    2|")
                .doesNotContain("| ann|    5|");
    }

    @Test
    void memoryKeepsAllRowsOrTheLastTable() {
        drain(toMemory(totals(), "update"));
        assertThat(result()).isEqualTo("[ann,1] [ann,5] [bo,2]");
        drain(toMemory(totals(), "Complete"));
        assertThat(result()).isEqualTo("[ann,5] [bo,2]");
    }

    @Test
    void aCompleteResultCanBeRankedJoinedAndStamped() {
        DataFrame names = session.sql("VALUES ('ann', 'Ann'), ('bo', 'Bo') AS names(user, name)");
        DataFrame ranked = totals().join(names, "user")
                .withColumn("now", current_timestamp())
                .selectExpr("name", "rank() OVER (ORDER BY total DESC)", "year(now) > 2000");
        assertThat(triggers(ranked, "complete"))
                .containsExactly("[Ann,2,true] [Bo,1,true]", "[Ann,1,true] [Bo,2,true]");
    }

    @Test
    void foreachBatchGetsRowsThatSpillAndThenGo() {
        session.conf().set("mullion.memory.limit", "1m");
        List<DataFrame> kept = new ArrayList<>();
        List<String> seen = new ArrayList<>();
        DataFrame many = ordersFileByFile().selectExpr("explode(sequence(1, 100000 * amount)) AS n");
        drain(many.writeStream().foreachBatch((rows, id) -> {
            kept.add(rows);
            seen.add(id + " " + rows.isStreaming() + " " + rows.count() + " " + rows(rows.selectExpr("max(n)")));
        }));
        assertThat(seen).containsExactly("0 false 300000 [200000]", "1 false 400000 [400000]");
        assertThatThrownBy(kept.getFirst()::count).hasMessageContaining("after foreachBatch has returned");
        assertThat(session.memoryUsage().spilledBytes()).isPositive();
        assertThat(session.memoryUsage().reservedBytes() + session.memoryUsage().openFiles())
                .isZero();
    }

    @Test
    void foreachOpensAndClosesAroundEachTrigger() {
        deliver("cy 10:40 8");
        List<String> calls = new ArrayList<>();
        ForeachWriter<Row> writer = new ForeachWriter<>() {
            @Override
            public boolean open(long partitionId, long batchId) {
                calls.add("open " + batchId);
                return batchId != 1;
            }

            @Override
            public void process(Row row) throws IOException {
                calls.add(row.getString(0));
                if (row.getString(0).equals("cy")) {
                    throw new IOException("full");
                }
            }

            @Override
            public void close(@Nullable Throwable failure) {
                calls.add("close " + (failure == null ? "well" : failure.getMessage()));
            }
        };
        assertThatThrownBy(() -> drain(ordersFileByFile().writeStream().foreach(writer)))
                .hasMessageContaining("FOREACH_USER_FUNCTION_ERROR")
                .hasRootCauseMessage("full");
        assertThat(calls)
                .containsExactly(
                        "open 0", "ann", "bo", "close well", "open 1", "close well", "open 2", "cy", "close full");
    }

    @Test
    void noopComputesEveryColumn() {
        assertThat(drain(orders().writeStream().format("noop")).lastProgress().numOutputRows())
                .isEqualTo(3);
        assertThatThrownBy(() -> drain(
                        orders().selectExpr("1 / (amount - 4)").writeStream().format("noop")))
                .hasMessageContainingAll("STREAM_FAILED", "DIVIDE_BY_ZERO");
    }

    @Test
    void partitionedFilesCanBeReadBeforeAndAfterTheFirstRows() {
        DataFrame counts = ordersFileByFile()
                .withWatermark("at", "0 seconds")
                .groupBy(col("user"), window(col("at"), "10 minutes"))
                .count()
                .drop("window");
        for (String format : List.of("parquet", "json", "csv")) {
            drain(counts.writeStream().format(format).partitionBy("user").options(Map.of("path", path(format))));
            assertThat(sorted(session.read().format(format).load(path(format)))).isEqualTo("[1,ann] [1,bo]");
        }
        orders().where("amount > 99").writeStream().start(path("empty")).processAllAvailable();
        assertThat(session.read().parquet(path("empty")).columns()).containsExactly("user", "at", "amount");
    }

    @Test
    void toTableCreatesATableAndAddsToIt() {
        DataStreamWriter writer = ordersFileByFile()
                .select("amount", "user")
                .writeStream()
                .partitionBy("user")
                .trigger(Trigger.AvailableNow());
        writer.toTable("sales").awaitTermination();
        assertThat(sorted(session.table("sales"))).isEqualTo("[1,ann] [2,bo] [4,ann]");
        writer.toTable("sales").awaitTermination();
        assertThat(session.table("sales").count()).isEqualTo(6);
    }

    @Test
    void aSinkThatCannotWorkIsRefusedAtTheStart() {
        DataStreamWriter updates = totals().writeStream().outputMode("update");
        assertThat(condition(() -> updates.start(path("out"))))
                .isEqualTo("STREAMING_OUTPUT_MODE.UNSUPPORTED_DATASOURCE");
        assertThat(condition(() -> updates.toTable("t"))).isEqualTo("STREAMING_OUTPUT_MODE.UNSUPPORTED_DATASOURCE");
        assertThat(condition(() -> updates.outputMode("upsert"))).isEqualTo("STREAMING_OUTPUT_MODE.INVALID");
        assertThat(condition(orders().writeStream().format("memory")::start)).isEqualTo("INVALID_OPTIONS");
        assertThat(condition(orders().writeStream()::start)).isEqualTo("INVALID_OPTIONS");
        assertThat(condition(orders().writeStream().format("pigeon")::start)).isEqualTo("DATA_SOURCE_NOT_FOUND");
        assertThat(condition(users::writeStream)).isEqualTo("WRITE_STREAM_NOT_ALLOWED");
        assertThat(folder.resolve("out")).doesNotExist();
        assertThat(session.streams().active()).isEmpty();
    }
}
