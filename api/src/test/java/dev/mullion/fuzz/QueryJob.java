package dev.mullion.fuzz;

import static dev.mullion.functions.col;
import static dev.mullion.functions.expr;
import static dev.mullion.functions.session_window;
import static dev.mullion.functions.window;

import dev.mullion.DataFrame;
import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** A query of Structured Streaming for each of its own steps with state. Its folder also holds an intent. */
enum QueryJob implements StoredJob {
    UPDATED_WINDOWS(
            "update",
            rows -> rows.groupBy(window(col("timestamp"), "3 seconds", "2 seconds"), col("k"))
                    .count()),
    CLOSED_WINDOWS(
            "append",
            rows -> rows.groupBy(window(col("timestamp"), "2 seconds"), col("k"))
                    .count()),
    ALL_GROUPS("complete", rows -> rows.groupBy("k").agg(expr("max(string(value))"))),
    ALL_SESSIONS(
            "complete",
            rows -> rows.groupBy(session_window(col("timestamp"), "2 seconds"), col("k"))
                    .count()),
    FIRST_ROWS("append", rows -> rows.dropDuplicatesWithinWatermark("k"));

    private static final int TRIGGERS = 3;
    private static final String ENOUGH = "enough triggers";

    private final String mode;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold nothing.
    private final UnaryOperator<DataFrame> steps;

    QueryJob(String mode, UnaryOperator<DataFrame> steps) {
        this.mode = mode;
        this.steps = steps;
    }

    /** The query has no end, so its sink fails in the third trigger of each run. */
    @Override
    public void run(Path checkpoints, Runnable eachEvent, Runnable eachResult) {
        AtomicInteger triggers = new AtomicInteger();
        try (Session session = Campaign.session().create()) {
            steps.apply(session.readStream()
                            .format("rate-micro-batch")
                            .option("rowsPerBatch", 4)
                            .load()
                            .withColumn("k", expr("value % 3"))
                            .withWatermark("timestamp", "1 second"))
                    .writeStream()
                    .outputMode(mode)
                    .option("checkpointLocation", checkpoints.toString())
                    .foreachBatch((rows, id) -> {
                        rows.collect().forEach(row -> eachResult.run());
                        if (triggers.incrementAndGet() == TRIGGERS) {
                            throw new IOException(ENOUGH);
                        }
                    })
                    .start()
                    .awaitTermination();
        } catch (MullionException failure) {
            if (!failure.getMessage().contains(ENOUGH)) {
                throw failure.condition().name().equals("STREAM_FAILED")
                        ? (MullionException) failure.getCause()
                        : failure;
            }
        }
    }
}
