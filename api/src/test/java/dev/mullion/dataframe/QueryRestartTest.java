package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.DataStreamWriter;
import dev.mullion.columns.error.Notices;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.StreamingQueryProgress;
import dev.mullion.streaming.Trigger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a query with a {@code checkpointLocation} does when it is started again. */
class QueryRestartTest extends Streams {
    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final Notices.Diversion diversion = Notices.divert(notices::add);

    @AfterEach
    void endDiversion() {
        diversion.close();
    }

    private DataStreamWriter kept(DataFrame stream) {
        return stream.writeStream().option("checkpointLocation", path("checkpoint"));
    }

    private DataStreamWriter watched(DataFrame stream) {
        return kept(stream).foreachBatch((rows, id) -> seen.add(id + ": " + rows(rows)));
    }

    private void failInSink(DataFrame stream) {
        DataStreamWriter failing = kept(stream).foreachBatch((rows, id) -> {
            throw new IOException("down");
        });
        assertThatThrownBy(() -> drain(failing)).hasMessageContaining("down");
    }

    private Path lastCheckpoint() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("checkpoint"))) {
            return files.filter(file -> file.getFileName().toString().startsWith("checkpoint-"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** Runs the triggers, and then puts back the checkpoint from before them. */
    private void loseCheckpointsOf(Runnable triggers) throws IOException {
        Path before = lastCheckpoint();
        byte[] bytes = Files.readAllBytes(before);
        triggers.run();
        Files.delete(lastCheckpoint());
        Files.write(before, bytes);
    }

    @Test
    void theIdAndTheNumbersOfTriggersGoOn() {
        deliver("ann 10:00 1");
        StreamingQuery first = drain(watched(orders().select("user")));
        deliver("bo 10:00 2");
        StreamingQuery second = drain(watched(orders().select("user")));
        assertThat(seen).containsExactly("0: [ann]", "1: [bo]");
        assertThat(second.id()).isEqualTo(first.id());
        assertThat(second.runId()).isNotEqualTo(first.runId());
        assertThat(second.recentProgress())
                .extracting(StreamingQueryProgress::batchId)
                .containsExactly(1L);
        assertThat(notices).isEmpty();
    }

    @Test
    void aRepeatedTriggerHasTheSameInputInTheSameOrder() {
        Stream.of("c", "a", "b").forEach(name -> write("in/" + name, name));
        failInSink(session.readStream().text(path("in")));
        write("in/0", "new");
        drain(watched(session.readStream().option("maxFilesPerTrigger", 1).text(path("in"))));
        assertThat(seen).containsExactly("0: [c] [a] [b]", "1: [new]");
    }

    @Test
    void aRepeatedTriggerNeedsItsFiles() throws IOException {
        deliver("ann 10:00 1");
        failInSink(orders());
        Files.delete(folder.resolve("in/0.json"));
        assertThatThrownBy(() -> drain(watched(orders()))).hasMessageContaining("0.json is gone");
    }

    @Test
    void eachOfTwoSourcesRepeatsItsOwnInput() {
        write("in/1", "a");
        write("other/1", "x");
        DataFrame both =
                session.readStream().text(path("in")).union(session.readStream().text(path("other")));
        drain(watched(both));
        write("other/2", "y");
        failInSink(both);
        write("in/2", "b");
        drain(watched(both));
        assertThat(seen).containsExactly("0: [a] [x]", "1: [y]", "2: [b]");
    }

    @Test
    void aRateGoesOnAndMayNotChange() {
        Function<Integer, DataFrame> numbers = rate -> session.readStream()
                .format("rate-micro-batch")
                .option("rowsPerBatch", rate)
                .load()
                .select("value");
        failInSink(numbers.apply(2));
        drain(watched(numbers.apply(2)));
        assertThat(seen).containsExactly("0: [0] [1]", "1: [2] [3]");
        assertThatThrownBy(() -> drain(watched(numbers.apply(3)))).hasMessageContaining("another rate");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommittedWriteIsNotRepeated(boolean toTable) throws IOException {
        Runnable run = () -> {
            DataStreamWriter writer =
                    kept(orders().select("amount", "user")).partitionBy("user").trigger(Trigger.AvailableNow());
            (toTable ? writer.toTable("orders") : writer.start(path("out"))).awaitTermination();
        };
        deliver("ann 10:00 1");
        run.run();
        deliver("bo 10:00 2");
        loseCheckpointsOf(run);
        deliver("ann 10:00 3");
        run.run();
        assertThat(sorted(toTable ? session.table("orders") : session.read().parquet(path("out"))))
                .isEqualTo("[1,ann] [2,bo] [3,ann]");
    }

    @Test
    void anOldCopyOfTheFolderIsRefused() throws IOException {
        Runnable run = () -> drain(kept(ordersFileByFile()).option("path", path("out")));
        run.run();
        deliver("ann 10:00 1");
        deliver("bo 10:00 2");
        loseCheckpointsOf(run);
        assertThat(condition(run)).isEqualTo("CHECKPOINT_REFUSED.DAMAGED");
        Files.delete(folder.resolve("checkpoint/intent"));
        assertThatThrownBy(run::run).hasMessageContaining("has the rows of trigger 1");
        assertThat(session.read().parquet(path("out")).count()).isEqualTo(2);
    }

    @Test
    void startRefusesAFolderThatItCannotResume() throws IOException {
        deliver("ann 10:00 1");
        DataStreamWriter counts = watched(orders().groupBy("user").count()).outputMode("update");
        StreamingQuery running = counts.start();
        running.processAllAvailable();
        assertThat(condition(counts::start)).isEqualTo("CHECKPOINT_REFUSED.FOLDER_IN_USE");
        running.stop();
        Stream.of(
                        watched(orders().groupBy("amount").count()).outputMode("update"),
                        watched(orders().groupBy("user").count()).outputMode("complete"),
                        watched(orders()))
                .forEach(other -> assertThat(condition(other::start)).isEqualTo("CHECKPOINT_REFUSED.INCOMPATIBLE_JOB"));
        for (Path file : List.of(lastCheckpoint(), folder.resolve("checkpoint/intent"))) {
            byte[] bytes = Files.readAllBytes(file);
            Path intact = Files.copy(file, folder.resolve("intact"));
            bytes[bytes.length / 2] ^= 1;
            Files.write(file, bytes);
            assertThat(condition(counts::start)).isEqualTo("CHECKPOINT_REFUSED.DAMAGED");
            Files.move(intact, file, StandardCopyOption.REPLACE_EXISTING);
        }
        assertThat(session.streams().active()).isEmpty();
        deliver("ann 10:00 1");
        drain(counts);
        assertThat(seen).containsExactly("0: [ann,1]", "1: [ann,2]");
    }

    @Test
    void theMemorySinkResumesOnlyInCompleteMode() {
        deliver("ann 10:00 1");
        DataStreamWriter counts =
                toMemory(orders().groupBy("user").count(), "complete").option("checkpointLocation", path("counts"));
        DataStreamWriter all = toMemory(orders(), "append").option("checkpointLocation", path("all"));
        drain(all);
        assertThat(condition(all::start)).isEqualTo("CHECKPOINT_REFUSED.MEMORY_SINK");
        drain(counts);
        deliver("bo 10:00 1");
        drain(counts);
        assertThat(result()).isEqualTo("[ann,1] [bo,1]");
    }

    @Test
    void aStopInTheSinkRepeatsThatTrigger() throws InterruptedException {
        deliver("ann 10:00 1");
        CountDownLatch entered = new CountDownLatch(1);
        StreamingQuery query = kept(orders())
                .foreachBatch((rows, id) -> {
                    entered.countDown();
                    try {
                        new CountDownLatch(1).await();
                    } catch (InterruptedException swallowed) {
                        // It returns as if it had done its work.
                    }
                })
                .start();
        entered.await();
        query.stop();
        assertThat(query.exception()).isEmpty();
        drain(watched(orders().select("user")));
        assertThat(seen).containsExactly("0: [ann]");
    }

    @Test
    void aStaticTableIsReadAgain() {
        DataStreamWriter plans = watched(orders().join(users, col("amount").equalTo(col("id")))
                        .groupBy("plan")
                        .count()
                        .orderBy("plan"))
                .outputMode("complete");
        deliver("ann 10:00 1", "bo 10:00 2");
        drain(plans);
        deliver("cy 10:00 4");
        drain(plans);
        assertThat(seen).containsExactly("0: [free,1] [pro,1]", "1: [free,2] [pro,1]");
    }

    @Test
    void onceWithoutInputClosesNoWindow() {
        deliver("ann 10:00 1", "ann 12:00 1");
        DataStreamWriter hours = watched(orders().withWatermark("at", "1 minute")
                        .groupBy(window(col("at"), "1 hour"))
                        .count()
                        .select("count"))
                .trigger(Trigger.Once());
        hours.start().awaitTermination();
        hours.start().awaitTermination();
        deliver("bo 12:00 1");
        hours.start().awaitTermination();
        assertThat(seen).containsExactly("0: ", "1: [1]");
    }

    @Test
    void aSocketCannotGoBackAndItsEndIsFinal() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            DataStreamWriter lines = watched(session.readStream()
                    .format("socket")
                    .option("host", server.getInetAddress().getHostAddress())
                    .option("port", server.getLocalPort())
                    .load());
            StreamingQuery query = lines.start();
            try (Socket client = server.accept()) {
                client.getOutputStream().write("a\n".getBytes(StandardCharsets.UTF_8));
            }
            query.awaitTermination();
            lines.start().awaitTermination();
        }
        assertThat(seen).containsExactly("0: [a]");
        assertThat(notices)
                .satisfiesExactly(
                        notice -> assertThat(notice).contains("cannot go back"),
                        notice -> assertThat(notice).contains("nothing is left to do"));
    }

    @Test
    void aQueryThatReadsNoRowEndsEachTime() {
        deliver("ann 10:00 1");
        drain(watched(orders().limit(0)));
        assertThat(drain(watched(orders().limit(0))).exception()).isEmpty();
        assertThat(seen).isEmpty();
    }

    @Test
    void aDeclaredTableIsRefusedAFolder() {
        session.execute("CREATE TABLE numbers (id INT) WITH ('connector' = 'datagen')");
        assertThatThrownBy(watched(session.readStream().table("numbers"))::start)
                .hasMessageContaining("cannot repeat a trigger's input");
    }

    @Test
    void aDurableSinkWithoutAFolderSaysSoOnce() {
        deliver("ann 10:00 1");
        deliver("bo 10:00 1");
        drain(toMemory(orders(), "append"));
        drain(ordersFileByFile().writeStream().option("path", path("out")));
        assertThat(notices).singleElement().asString().contains("checkpointLocation", "begins anew");
    }

    @Test
    void anEventFarAheadDoesNotMoveTheWatermark() {
        write("in/first.json", "{\"user\": \"wrong\", \"at\": \"2999-01-01T00:00:00Z\"}");
        deliver("ann 10:00 1");
        deliver("bo 10:01 1");
        DataFrame first = ordersFileByFile()
                .withWatermark("at", "1 minute")
                .dropDuplicates("user", "at")
                .select("user");
        assertThat(String.join("", triggers(first, "append"))).isEqualTo("[wrong][ann][bo]");
        assertThat(notices).singleElement().asString().contains("2999", "far ahead");
    }
}
