package dev.mullion.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.source.ManualSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** The view {@code events (k, n, proctime)}, whose rows a test sends one by one, and a statement that runs over it. */
final class LiveStream implements AutoCloseable {
    /** A row of the view. */
    public record Event(String k, int n) {}

    private final ManualSource<Event> source = new ManualSource<>();
    private final List<String> rows = Collections.synchronizedList(new ArrayList<>());
    private final CompletableFuture<Void> job;

    LiveStream(Fixture db, String statement) {
        db.session
                .fromDataStream(
                        StreamExecutionEnvironment.getExecutionEnvironment().addSource(source), Event.class)
                .selectExpr("k", "n", "PROCTIME() AS proctime")
                .createOrReplaceTempView("events");
        job = CompletableFuture.runAsync(() -> db.forEachRow(statement, rows::add), Thread.ofPlatform()::start);
    }

    void send(String k, int n) {
        source.send(new Event(k, n));
    }

    /** Sends a row, and gives the one that the query answers with. */
    String ask(String k) throws InterruptedException {
        send(k, 0);
        await(() -> !rows.isEmpty());
        return rows.removeFirst();
    }

    void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            assertThat(job).isNotDone();
            Thread.sleep(5);
        }
    }

    @Override
    public void close() {
        source.finish();
        job.join();
    }
}
