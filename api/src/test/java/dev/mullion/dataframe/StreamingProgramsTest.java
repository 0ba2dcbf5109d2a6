package dev.mullion.dataframe;

import static dev.mullion.functions.avg;
import static dev.mullion.functions.col;
import static dev.mullion.functions.collect_list;
import static dev.mullion.functions.count;
import static dev.mullion.functions.round;
import static dev.mullion.functions.session_window;
import static dev.mullion.functions.sort_array;
import static dev.mullion.functions.sum;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mullion.DataFrame;
import dev.mullion.DataStreamWriter;
import dev.mullion.Row;
import dev.mullion.UserDefinedFunction;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.functions;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** PySpark programs, written in Java, against what they print in Spark. */
class StreamingProgramsTest extends Streams {
    private static final JsonNode SPARK = recorded("streaming.expected.json");
    private static final Path FLIGHTS = Path.of("../../shared/data/flights-3m.parquet");

    private final List<String> lines = new ArrayList<>();

    private void dump(DataFrame frame) {
        lines.add(frame.schema().simpleName());
        asText(frame).collect().stream()
                .map(row -> row.mkString(" | "))
                .sorted()
                .forEach(lines::add);
    }

    private void dumpAfter(StreamingQuery query) {
        query.processAllAvailable();
        dump(session.table("result"));
    }

    /** Starts the query anew, from its checkpoint. */
    private void drainToParquet(DataStreamWriter writer) {
        drain(writer.option("checkpointLocation", path("checkpoint")).option("path", path("out")));
    }

    private void dumpAfterRestart(DataFrame stream) {
        drainToParquet(stream.writeStream());
        dump(session.read().parquet(path("out")));
    }

    private static String python(boolean value) {
        return value ? "True" : "False";
    }

    private String activeNames() {
        return session.streams().active().stream()
                .map(query -> "'" + query.name() + "'")
                .toList()
                .toString();
    }

    private void assertPrinted(String program) {
        assertThat(lines).isEqualTo(texts(SPARK.get("case_" + program)));
    }

    @Test
    void tumblingWindowsDropLateRows() {
        deliver("ann 10:01 5", "bo 10:09 7", "ann 10:10 1");
        DataFrame totals = orders().withWatermark("at", "10 minutes")
                .groupBy(window(col("at"), "10 minutes"))
                .agg(count("*").alias("n"), sum("amount").alias("amount"))
                .select("window.*", "n", "amount");
        StreamingQuery query = toMemory(totals, "append").start();
        dumpAfter(query);
        deliver("bo 10:04 20", "cy 10:25 2");
        dumpAfter(query);
        deliver("late 10:02 900", "cy 11:00 3");
        dumpAfter(query);
        lines.add(query.name() + " " + python(query.isActive()) + " " + activeNames());
        query.stop();
        lines.add(python(query.isActive()) + " "
                + query.exception().map(Object::toString).orElse("None") + " " + activeNames());
        assertPrinted("tumbling_window_append_drops_late_rows");
    }

    @Test
    void slidingWindowsOnRealFlights() {
        assumeTrue(Files.exists(FLIGHTS), "needs the shared data");
        DataFrame day = session.read()
                .parquet(FLIGHTS.toString())
                .where("to_date(date) = '2001-06-14'")
                .withColumn("date", col("date").cast("timestamp"));
        day.repartition(4).write().parquet(path("day"));
        DataFrame hubs = session.createDataFrame(
                List.of(Row.of("ORD", "Chicago"), Row.of("MDW", "Chicago")), "origin STRING, city STRING");
        DataFrame load = session.readStream()
                .schema(day.schema())
                .option("maxFilesPerTrigger", 2)
                .parquet(path("day"))
                .join(hubs, "origin")
                .groupBy(col("city"), window(col("date"), "6 hours", "3 hours"))
                .agg(count("*").alias("n"), round(avg("delay"), 3).alias("delay"));
        StreamingQuery query =
                toMemory(load, "complete").trigger(Trigger.AvailableNow()).start();
        lines.add(python(query.awaitTermination(100_000)) + " " + python(query.isActive()));
        printed(() -> session.table("result").orderBy("window").show(false))
                .lines()
                .forEach(lines::add);
        assertPrinted("sliding_window_complete_on_real_flights");
    }

    @Test
    void sessionsMergeAcrossDeliveries() {
        deliver("ann 10:00 1", "ann 10:16 2", "bo 10:05 4");
        DataFrame stays = orders().withWatermark("at", "30 minutes")
                .groupBy(col("user"), session_window(col("at"), "10 minutes"))
                .agg(sum("amount").alias("amount"))
                .select("user", "session_window.*", "amount");
        StreamingQuery query = toMemory(stays, "append").start();
        query.processAllAvailable();
        lines.add(String.valueOf(session.table("result").count()));
        deliver("ann 10:08 8", "bo 10:30 16", "cy 12:00 32");
        dumpAfter(query);
        assertPrinted("session_window_merges_across_deliveries");
    }

    @Test
    void duplicatesAreDroppedAcrossRestarts() {
        deliver("ann 10:00 1", "ann 10:00 1", "bo 10:00 2");
        Supplier<DataFrame> once = () -> orders().withWatermark("at", "1 hour").dropDuplicates("user", "at");
        dumpAfterRestart(once.get());
        deliver("bo 10:00 2", "bo 10:01 3");
        dumpAfterRestart(once.get());
        dumpAfterRestart(once.get());
        assertPrinted("drop_duplicates_survives_restart");
    }

    @Test
    void windowsAndTheWatermarkLastAcrossRestarts() {
        deliver("ann 09:59 1", "ann 10:20 2", "bo 10:25 4");
        Supplier<DataFrame> hourly = () -> orders().withWatermark("at", "15 minutes")
                .groupBy(col("user"), window(col("at"), "1 hour"))
                .agg(
                        sum("amount").alias("amount"),
                        sort_array(collect_list("amount")).alias("all"))
                .select("user", "window.end", "amount", "all");
        dumpAfterRestart(hourly.get());
        deliver("ann 09:30 900", "ann 10:50 8", "bo 11:20 16");
        dumpAfterRestart(hourly.get());
        assertPrinted("window_state_and_watermark_survive_restart");
    }

    @Test
    void csvGoesToPartitionedParquet() throws IOException {
        session.conf().set("mullion.read.mode", "permissive");
        write("in/1.csv", "user,at,amount", "ann,2024-03-01 10:00:00,3", "bo,never,4");
        UserDefinedFunction band =
                functions.udf((Integer amount) -> amount >= 10 ? "large" : "small", ScalarType.STRING);
        Supplier<DataStreamWriter> banded = () -> session.readStream()
                .schema(SCHEMA)
                .option("header", true)
                .csv(path("in"))
                .dropna()
                .withColumn("band", band.apply(col("amount")))
                .writeStream()
                .partitionBy("band");
        drainToParquet(banded.get());
        write("in/2.csv", "user,at,amount", "小明,2024-03-01 10:05:00,30");
        drainToParquet(banded.get());
        try (Stream<Path> children = Files.list(folder.resolve("out"))) {
            lines.add(children.filter(Files::isDirectory)
                    .map(child -> "'" + child.getFileName() + "'")
                    .sorted()
                    .toList()
                    .toString());
        }
        dump(session.read().parquet(path("out")));
        assertPrinted("stateless_csv_to_partitioned_parquet");
    }

    @Test
    void queriesThatCannotRunAreRefused() {
        deliver("ann 10:00 1");
        Stream.<Runnable>of(
                        toMemory(orders().groupBy("user").count(), "append")::start,
                        toMemory(orders(), "complete")::start,
                        () -> toMemory(orders().withWatermark("user", "1 hour"), "append")
                                .start())
                .forEach(start ->
                        lines.add("AnalysisException " + condition(start).replaceFirst("\\..*", "")));
        lines.add(activeNames());
        assertPrinted("queries_that_cannot_run_are_refused");
    }

    @Test
    void anUnsortedBackfillLosesNothing() {
        deliver("ann 15:01 5", "bo 09:09 7", "ann 12:10 1");
        deliver("cy 08:04 20", "bo 18:25 2", "ann 09:30 3");
        DataFrame totals = orders().withWatermark("at", "1 minute")
                .groupBy(window(col("at"), "1 hour"))
                .agg(sum("amount").alias("amount"));
        drain(totals.select("window.start", "amount").writeStream().option("path", path("out")));
        dump(session.read().parquet(path("out")));
        assertPrinted("unsorted_backfill_in_one_trigger_loses_nothing");
    }
}
