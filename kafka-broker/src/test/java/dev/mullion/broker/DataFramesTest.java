package dev.mullion.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.DataFrameReader;
import dev.mullion.DataStreamWriter;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.StreamingQueryProgress;
import dev.mullion.streaming.Trigger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFramesTest extends BrokerTestBase {
    private static final String SERVERS = "kafka.bootstrap.servers";

    @BeforeEach
    void createTopic() throws InterruptedException {
        broker.createTopic(topic, 2);
    }

    @Test
    void aBatchIsWrittenAndReadWithSparksColumns() {
        session.sql(
                        "SELECT 'k' AS key, X'76' AS value, 1 AS partition, array(named_struct('key', 'h', 'value', X'41')) AS headers")
                .write()
                .format("kafka")
                .option(SERVERS, broker.servers())
                .option("topic", topic)
                .save();
        session.sql("SELECT 'w' AS value, 0 AS partition, '" + topic + "' AS topic")
                .write()
                .format("kafka")
                .option(SERVERS, broker.servers())
                .mode("append")
                .save();
        DataFrame messages = reader().option("includeHeaders", true).load();
        assertThat(messages.schema().simpleName())
                .isEqualTo(
                        "struct<key:binary,value:binary,topic:string,partition:int,offset:bigint,timestamp:timestamp,timestampType:int,"
                                + "headers:array<struct<key:string,value:binary>>>");
        messages.createOrReplaceTempView("messages");
        assertThat(rows("SELECT key, value, partition, offset, timestampType, headers FROM messages"))
                .containsExactly("null|w|0|0|0|null", "k|v|1|0|0|[{h, A}]");
    }

    @Test
    void offsetsAreGivenAsJson() {
        send(0, "a", "b", "c");
        send(1, "y", "z");
        String offsets = "{\"" + topic + "\":%s}";
        assertThat(texts(reader().option("startingOffsets", offsets.formatted("{\"0\":1,\"1\":-2}"))
                        .option("endingOffsets", offsets.formatted("{\"0\":-1,\"1\":1}"))))
                .containsExactly("b", "c", "y");
        assertThat(texts(session.read()
                        .format("kafka")
                        .option(SERVERS, broker.servers())
                        .option("assign", offsets.formatted("[1]"))))
                .containsExactly("y", "z");
        assertThatThrownBy(() -> texts(reader().option("startingOffsets", offsets.formatted("{\"0\":1}"))))
                .hasMessageContaining("no offset for " + topic + "-1");
        assertThatThrownBy(() -> texts(reader().option("endingOffsets", offsets.formatted("{\"0\":9,\"1\":1}"))))
                .hasMessageContaining("offset 9 lies past the end");
    }

    @Test
    void aStreamStartsAtTheEndAndFollowsTheTopic() throws Exception {
        send(0, "old");
        StreamingQuery query = stream(Map.of())
                .writeStream()
                .format("memory")
                .queryName("seen")
                .start();
        query.processAllAvailable();
        send(1, "new");
        query.processAllAvailable();
        send(1, "newer");
        query.processAllAvailable();
        query.stop();
        assertThat(rows("SELECT value FROM seen")).containsExactly("new", "newer");
    }

    @Test
    void partitionsShareTheLimitOfATrigger(@TempDir Path checkpoints) throws Exception {
        String out = newTopic(1);
        send(0, "a", "b", "c", "d");
        send(1, "y", "z");
        DataStreamWriter writer = stream(Map.of("startingOffsets", "earliest", "maxOffsetsPerTrigger", "3"))
                .selectExpr("upper(CAST(value AS STRING)) AS value")
                .writeStream()
                .format("kafka")
                .option(SERVERS, broker.servers())
                .option("topic", out)
                .option("checkpointLocation", checkpoints.toString())
                .trigger(Trigger.AvailableNow());
        StreamingQuery query = writer.start();
        query.awaitTermination();
        assertThat(query.recentProgress())
                .extracting(StreamingQueryProgress::numInputRows)
                .containsExactly(3L, 3L);
        assertThat(values(out)).containsExactlyInAnyOrder("A", "B", "C", "D", "Y", "Z");
        // This broker refuses the 15 minutes that others allow.
        assertThat(admin.describeTransactions(admin.listTransactions().all().get().stream()
                                .map(TransactionListing::transactionalId)
                                .toList())
                        .all()
                        .get()
                        .values())
                .extracting(TransactionDescription::transactionTimeoutMs)
                .contains(300_000L);
    }

    @Test
    void theEndOfTheFirstStartStaysTheStart(@TempDir Path checkpoints) {
        List<String> seen = new CopyOnWriteArrayList<>();
        AtomicBoolean fails = new AtomicBoolean(true);
        DataStreamWriter writer = stream(Map.of())
                .selectExpr("string(value) AS value")
                .writeStream()
                .option("checkpointLocation", checkpoints.toString())
                .trigger(Trigger.AvailableNow())
                .foreachBatch((rows, id) -> {
                    seen.add(id + ": " + rows.orderBy("value").collect());
                    if (fails.getAndSet(false)) {
                        throw new IllegalStateException("down");
                    }
                });
        send(0, "old");
        writer.start().awaitTermination();
        send(0, "a");
        send(1, "b");
        assertThatThrownBy(writer.start()::awaitTermination).hasMessageContaining("down");
        send(0, "c");
        writer.start().awaitTermination();
        assertThat(seen).containsExactly("0: [[a], [b]]", "0: [[a], [b]]", "1: [[c]]");
    }

    @ParameterizedTest
    @CsvSource({"true, a b c", "false, a b b c"})
    void aRepeatedTriggerIsSentOnce(boolean exactlyOnce, String expected, @TempDir Path checkpoints) throws Exception {
        String out = newTopic(1);
        DataStreamWriter writer = stream(Map.of("startingOffsets", "earliest"))
                .select("value")
                .writeStream()
                .format("kafka")
                .option(SERVERS, broker.servers())
                .option("topic", out)
                .option("exactlyOnce", exactlyOnce)
                .option("checkpointLocation", checkpoints.toString())
                .trigger(Trigger.AvailableNow());
        send(0, "a");
        writer.start().awaitTermination();
        Path first = checkpoints.resolve("checkpoint-%018d".formatted(2));
        byte[] before = Files.readAllBytes(first);
        send(1, "b");
        writer.start().awaitTermination();
        // As after a crash between the sink's commit and the checkpoint.
        Files.delete(checkpoints.resolve("checkpoint-%018d".formatted(3)));
        Files.write(first, before);
        send(0, "c");
        writer.start().awaitTermination();
        await(() -> values(out).contains("c"));
        assertThat(String.join(" ", values(out))).isEqualTo(expected);
    }

    @Test
    void aTriggerThatFailsHalfSentIsSentOnce(@TempDir Path checkpoints) throws Exception {
        String out = newTopic(1);
        DataStreamWriter writer = session.readStream()
                .format("rate-micro-batch")
                .option("rowsPerBatch", 20_000)
                .load()
                .selectExpr("if(value = 19999, repeat('x', 300000), string(value)) AS value")
                .writeStream()
                .format("kafka")
                .option(SERVERS, broker.servers())
                .option("topic", out)
                .option("checkpointLocation", checkpoints.toString())
                .trigger(Trigger.Once());
        assertThatThrownBy(writer.option("kafka.max.request.size", 200_000).start()::awaitTermination)
                .hasMessageContaining("max.request.size");
        assertThat(values(out)).isEmpty();
        writer.option("kafka.max.request.size", 400_000).start().awaitTermination();
        await(() -> !values(out).isEmpty());
        assertThat(values(out)).hasSize(20_000).doesNotHaveDuplicates();
    }

    @Test
    void lostOffsetsFailAStreamUnlessItAllowsThem() throws Exception {
        send(0, "a", "b");
        deleteBefore(1);
        String start = "{\"" + topic + "\":{\"0\":0,\"1\":0}}";
        StreamingQuery strict = stream(Map.of("startingOffsets", start))
                .writeStream()
                .format("noop")
                .start();
        assertThatThrownBy(strict::awaitTermination)
                .hasMessageContaining("offsets 0 to 0 were deleted")
                .hasMessageContaining("failOnDataLoss");
        stream(Map.of("startingOffsets", start, "failOnDataLoss", "false"))
                .writeStream()
                .format("memory")
                .queryName("left")
                .trigger(Trigger.AvailableNow())
                .start()
                .awaitTermination();
        assertThat(rows("SELECT value FROM left")).containsExactly("b");
    }

    private DataFrameReader reader() {
        return session.read().format("kafka").option(SERVERS, broker.servers()).option("subscribe", topic);
    }

    private DataFrame stream(Map<String, String> options) {
        return session.readStream()
                .format("kafka")
                .option(SERVERS, broker.servers())
                .option("subscribe", topic)
                .options(options)
                .load();
    }

    private List<String> texts(DataFrameReader reader) {
        reader.load().createOrReplaceTempView("read");
        return rows("SELECT value FROM read");
    }
}
