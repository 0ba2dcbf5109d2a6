package dev.mullion.dataframe;

import static dev.mullion.functions.avg;
import static dev.mullion.functions.col;
import static dev.mullion.functions.count;
import static dev.mullion.functions.expr;
import static dev.mullion.functions.session_window;
import static dev.mullion.functions.sum;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.functions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A query that fails at random points, and is started again, must give each trigger the rows of an undisturbed run. */
class DisturbedQueriesTest extends Streams {
    private static final int FILES = 7;
    private static final int ROWS_PER_FILE = 20;
    private static final int FAILURES = 8;
    private static final String PLANNED = "a planned failure";

    /** What the next run lives to see: rows in the job, and calls of the sink. */
    private final AtomicInteger rowsLeft = new AtomicInteger(-1);

    private final AtomicInteger sinkStepsLeft = new AtomicInteger(-1);

    record Query(String name, String mode, UnaryOperator<DataFrame> steps) {
        @Override
        public String toString() {
            return name + " in " + mode;
        }
    }

    static List<Query> queries() {
        List<Query> queries = new ArrayList<>();
        Column hops = window(col("at"), "20 minutes", "10 minutes");
        for (String mode : List.of("append", "update", "complete")) {
            queries.add(new Query(
                    "windows", mode, rows -> rows.groupBy(col("user"), hops).agg(count("*"), avg("amount"))));
        }
        for (String mode : List.of("append", "complete")) {
            queries.add(new Query(
                    "sessions",
                    mode,
                    rows -> rows.groupBy(col("user"), session_window(col("at"), "4 minutes"))
                            .agg(sum("amount"))));
        }
        for (String mode : List.of("update", "complete")) {
            queries.add(new Query(
                    "groups", mode, rows -> rows.groupBy("user").agg(expr("sort_array(collect_set(amount))"))));
            queries.add(new Query("one group", mode, rows -> rows.agg(sum("amount"))));
        }
        queries.add(new Query(
                "top groups",
                "complete",
                rows -> rows.groupBy("amount")
                        .count()
                        .orderBy(col("count").desc(), col("amount"))
                        .limit(3)));
        queries.add(new Query("no state", "append", rows -> rows.where("amount > 2")));
        queries.add(new Query("a limit", "append", rows -> rows.limit(95)));
        queries.add(new Query("first rows", "append", rows -> rows.dropDuplicates("user", "at")));
        queries.add(new Query(
                "first rows within the watermark",
                "append",
                rows -> rows.dropDuplicatesWithinWatermark("user", "amount")));
        queries.add(new Query(
                "windows of windows",
                "append",
                rows -> rows.groupBy(col("user"), window(col("at"), "10 minutes"))
                        .count()
                        .groupBy(window(col("window"), "30 minutes"))
                        .agg(sum("count"))));
        for (String kind : List.of("inner", "left", "full", "left_semi")) {
            queries.add(new Query(
                    "a " + kind + " join",
                    "append",
                    rows -> rows.as("a")
                            .join(
                                    rows.as("b"),
                                    expr("a.user = b.user AND b.at > a.at AND b.at <= a.at + INTERVAL 3 MINUTES"),
                                    kind)));
        }
        return queries;
    }

    @ParameterizedTest
    @MethodSource("queries")
    void givesTheRowsOfAnUndisturbedRun(Query query) {
        Random random = new Random(query.toString().hashCode() + Long.getLong("seed", 0));
        IntStream.range(0, FILES)
                .forEach(file -> deliver(Stream.generate(() -> order(file, random))
                        .limit(ROWS_PER_FILE)
                        .toArray(String[]::new)));
        List<String> expected = triggers(query.steps.apply(input()), query.mode);
        assertThat(expected).filteredOn(rows -> !rows.isEmpty()).hasSizeGreaterThan(2);

        Map<Long, String> given = new TreeMap<>();
        int failures = 0;
        while (true) {
            boolean isInJob = random.nextBoolean();
            rowsLeft.set(failures < FAILURES && isInJob ? 1 + random.nextInt(3 * ROWS_PER_FILE) : -1);
            sinkStepsLeft.set(failures < FAILURES && !isInJob ? 1 + random.nextInt(5) : -1);
            session.conf().set("mullion.threads", String.valueOf(1 + random.nextInt(4)));
            try {
                run(query, given);
                break;
            } catch (MullionException failure) {
                assertThat(failure).hasStackTraceContaining(PLANNED);
                failures++;
            }
        }
        assertThat(failures).isPositive();
        assertThat(given.values()).containsExactlyElementsOf(expected);

        given.clear();
        run(query, given);
        assertThat(given).isEmpty();
    }

    /** Times rise with the files, and some are late. */
    private static String order(int file, Random random) {
        int minute = 600 + 20 * file + random.nextInt(20) - (random.nextInt(8) == 0 ? 60 : 0);
        return "u%d %02d:%02d %d".formatted(random.nextInt(5), minute / 60, minute % 60, random.nextInt(9));
    }

    private DataFrame input() {
        Column passes = functions
                .udf((Integer amount) -> survives(rowsLeft), ScalarType.BOOLEAN)
                .apply(col("amount"));
        return ordersFileByFile().where(passes).withWatermark("at", "5 minutes");
    }

    private void run(Query query, Map<Long, String> given) {
        drain(query.steps
                .apply(input())
                .writeStream()
                .outputMode(query.mode)
                .option("checkpointLocation", path("checkpoint"))
                .foreachBatch((rows, id) -> {
                    survives(sinkStepsLeft);
                    String text = sorted(rows);
                    assertThat(given.computeIfAbsent(id, first -> text)).isEqualTo(text);
                    survives(sinkStepsLeft);
                }));
    }

    private static boolean survives(AtomicInteger left) {
        if (left.decrementAndGet() == 0) {
            throw new IllegalStateException(PLANNED);
        }
        return true;
    }
}
