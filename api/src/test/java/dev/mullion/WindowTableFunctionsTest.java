package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** TUMBLE, HOP, CUMULATE and SESSION. In the queries 10s is an interval, and in the rows :10 is a time's second. */
class WindowTableFunctionsTest {
    private static final String EVENTS = """
            a,2024-01-01 00:00:01,5
            a,2024-01-01 00:00:04,-6
            a,2024-01-01 00:00:08,7
            b,2024-01-01 00:00:12,1
            b,2024-01-01 00:00:30,2
            """;

    private final Session session =
            Session.builder().config("spark.sql.session.timeZone", "UTC").create();

    @TempDir
    Path folder;

    @BeforeEach
    void declareEvents() throws IOException {
        declare("t", EVENTS);
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT * FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), 10s)) WHERE k = 'b' | b :12 1 :10 :20 :19.999, b :30 2 :30 :40 :39.999
            SELECT w.v, w.window_start FROM tumble(TABLE(t), descriptor(ts), 10s, -17s) w WHERE v > 1 AND ts > window_start + 2s | 7 :03, 2 :23, 5 2023-12-31 23:59:53
            SELECT v, window_start FROM HOP(TABLE t, DESCRIPTOR(ts), 5s, 10s) WHERE k = 'b' | 1 :05, 1 :10, 2 :25, 2 :30
            SELECT v, window_end FROM HOP(TABLE t, DESCRIPTOR(ts), 10s, 2s) | 5 :02, 2 :32
            SELECT v, window_end FROM HOP(size => 10s, Slide => 5s, offset => 1s, DATA => TABLE t, timecol => DESCRIPTOR(ts)) WHERE v = 1 | 1 :16, 1 :21
            SELECT v, window_end FROM CUMULATE((SELECT * FROM t WHERE k = 'b'), DESCRIPTOR(ts), 5s, 20s) | 1 :15, 1 :20, 2 :35, 2 :40
            WITH b AS (SELECT ts AS at FROM t WHERE k = 'b') SELECT window_end FROM TUMBLE(TABLE b, DESCRIPTOR(at), SIZE => 20s) | :20, :40
            SELECT v, window_start, window_end FROM SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), 4s) WHERE v > 1 | 5 :01 :12, 7 :01 :12, 2 :30 :34
            SELECT window_end FROM SESSION(TABLE t, DESCRIPTOR(ts), 4s) WHERE k = 'a' | :16, :16, :16
            SELECT window_end FROM SESSION(TABLE t PARTITION BY (k, v), DESCRIPTOR(ts), GAP => 4s) WHERE k = 'a' | :05, :08, :12
            """)
    void giveEachRowItsWindows(String query, String rows) {
        assertInBothModes(query, rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT k, window_time, sum(v) FROM TUMBLE(TABLE t, DESCRIPTOR(ts), 20s) GROUP BY k, window_start, window_end, window_time | a :19.999 6, b :19.999 1, b :39.999 2
            SELECT e, sum(twice) FROM (SELECT window_start s, window_end e, 2 * v twice FROM HOP(TABLE t, DESCRIPTOR(ts), 10s, 20s) WHERE v > 1) GROUP BY s, e | :10 24, :20 24, :40 4, :50 4
            SELECT window_end, count(*) FROM HOP(TABLE t, DESCRIPTOR(ts), 10s, 20s) WHERE second(window_end) IN (20, 30) GROUP BY window_start, window_end | :20 4, :30 1
            SELECT window_end, count(*) FROM HOP(TABLE t, DESCRIPTOR(ts), 10s, 20s) WHERE ts < window_start + 10s GROUP BY window_start, window_end | :20 3, :30 1, :50 1
            SELECT window_end, sum(2 div (v - 1)) FROM TUMBLE(TABLE t, DESCRIPTOR(ts), 10s) WHERE second(window_end) = 40 GROUP BY window_start, window_end | :40 2
            SELECT window_end, max(second(window_end) - second(ts)) FROM CUMULATE(TABLE t, DESCRIPTOR(ts), 10s, 20s) GROUP BY window_start, window_end | :10 9, :20 19, :40 10
            SELECT k, window_end, count(*) FROM SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), 4s) GROUP BY k, window_start, window_end | a :12 3, b :16 1, b :34 1
            SELECT k, window_end, count(*) FROM SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), 4s) WHERE v > 1 GROUP BY k, window_start, window_end | a :05 1, a :12 1, b :34 1
            SELECT k, window_end, count(*) FROM SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), 4s) WHERE v > 1 AND second(window_start) = 1 GROUP BY k, window_start, window_end | a :12 2
            SELECT k, window_end, count(*) FROM SESSION(TABLE t, DESCRIPTOR(ts), 4s) GROUP BY k, window_start, window_end | a :16 3, b :16 1, b :34 1
            SELECT window_end, count(*) FROM SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), 4s) GROUP BY window_start, window_end | :12 3, :16 1, :34 1
            SELECT k, window_end, count(*) FROM TUMBLE(TABLE t, DESCRIPTOR(ts), 20s) GROUP BY window_start, window_end, ROLLUP (k) | a :20 3, b :20 1, null :20 4, b :40 1, null :40 1
            SELECT k, window_end, count(*) FROM SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), 4s) WHERE k = 'a' GROUP BY window_start, window_end, ROLLUP (k) | a :12 3, null :12 3
            SELECT TUMBLE_START(ts, 20s), TUMBLE_END(ts, 20s), TUMBLE_ROWTIME(ts, 20s), sum(v) FROM t GROUP BY TUMBLE(ts, 20s) | :00 :20 :19.999 7, :20 :40 :39.999 2
            SELECT count(*) FROM t GROUP BY HOP(ts, 10s, 20s) HAVING second(HOP_END(ts, 10s, 20s)) = 20 | 4
            SELECT k, SESSION_END(ts, 4s) FROM t WHERE v > 1 GROUP BY SESSION(ts, 4s), k | a :05, a :12, b :34
            SELECT year(TUMBLE_PROCTIME(ts, 20s)) = year(current_date()), count(*) FROM t GROUP BY TUMBLE(ts, 20s) | true 4, true 1
            """)
    void groupByWindows(String query, String rows) {
        assertInBothModes(query, rows);
    }

    @Test
    void groupingByTheStartAloneJoinsTheWindowsThatShareIt() {
        session.execute("SET execution.runtime-mode=batch");
        assertThat(rows("SELECT window_start, count(*) FROM CUMULATE(TABLE t, DESCRIPTOR(ts), 10s, 20s) GROUP BY 1"))
                .containsExactlyInAnyOrder(":00 7", ":20 1");
    }

    @Test
    void cutInstantsOnTheWallClockOfTheSession() {
        session.execute("SET TIME ZONE 'Europe/Berlin'");
        // The clocks go back in this night, so the day has 25 hours.
        session.execute("""
                CREATE TEMP VIEW hours AS
                SELECT timestampadd(HOUR, id, TIMESTAMP '2024-10-27 00:00:00') AS at FROM range(26)""");
        assertThat(rows("""
                        SELECT window_start, typeof(window_start), unix_millis(window_time) - unix_millis(min(at)), count(*)
                        FROM TUMBLE(TABLE hours, DESCRIPTOR(at), INTERVAL '1' DAY)
                        GROUP BY window_start, window_end, window_time"""))
                .containsExactlyInAnyOrder(
                        "2024-10-27 00:00:00 timestamp_ntz 89999999 25",
                        "2024-10-28 00:00:00 timestamp_ntz 86399999 1");
    }

    @Test
    void aLateRowIsMissingFromEachGroupingSet() throws IOException {
        declare("late", EVENTS + "a,2024-01-01 00:00:09,100\nb,2024-01-01 00:00:25,200\n");
        session.execute("SET execution.runtime-mode=streaming");
        for (int batchSize : List.of(1, 2, 5, 4096)) {
            session.execute("SET mullion.batch.size=" + batchSize);
            assertThat(rows("SELECT k, sum(v) FROM late GROUP BY TUMBLE(ts, 20s), ROLLUP (k)"))
                    .containsExactlyInAnyOrder("a 6", "b 1", "null 7", "b 202", "null 202");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), 0s)                       | DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE | 0s
            * FROM HOP(TABLE t, DESCRIPTOR(ts), -5s, 10s)                    | DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE | -5s
            * FROM CUMULATE(TABLE t, DESCRIPTOR(ts), 4s, 10s)                | DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE | 10s
            * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '0.0005' SECOND) | DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE | INTERVAL
            * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MONTH)       | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE | INTERVAL
            * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), 10)                       | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE | 10
            * FROM SESSION(TABLE t, DESCRIPTOR(ts), v * 1s)                  | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE | v * 1s
            * FROM TUMBLE(TABLE t, DESCRIPTOR(k), 10s)                       | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE | k)
            * FROM TUMBLE(TABLE t, DESCRIPTOR(tz), 10s)                      | UNRESOLVED_COLUMN.WITH_SUGGESTION | tz
            * FROM TUMBLE(TABLE t, ts, 10s)                                  | UNEXPECTED_INPUT_TYPE | ts
            * FROM TUMBLE(t, DESCRIPTOR(ts), 10s)                            | UNEXPECTED_INPUT_TYPE | t,
            * FROM TUMBLE(TABLE u, DESCRIPTOR(ts), 10s)                      | TABLE_OR_VIEW_NOT_FOUND | u,
            * FROM TUMBLE(TABLE t PARTITION BY k, DESCRIPTOR(ts), 10s)       | UNEXPECTED_INPUT_TYPE | k,
            * FROM SESSION(TABLE t PARTITION BY k, v, DESCRIPTOR(ts), 10s)   | WRONG_NUM_ARGS.WITHOUT_SUGGESTION | 10s
            * FROM HOP(TABLE t, DESCRIPTOR(ts), 10s)                         | REQUIRED_PARAMETER_NOT_FOUND | HOP
            * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), WIDTH => 10s)             | UNRECOGNIZED_PARAMETER_NAME | WIDTH
            * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), 10s, SIZE => 5s)          | DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.BOTH_POSITIONAL_AND_NAMED | SIZE
            * FROM TUMBLE(DATA => TABLE t, DESCRIPTOR(ts), 10s)              | UNEXPECTED_POSITIONAL_ARGUMENT | DESCRIPTOR
            * FROM range(stop => 3)                                          | NAMED_PARAMETERS_NOT_SUPPORTED | stop
            TUMBLE_END(ts, 5s) FROM t GROUP BY TUMBLE(ts, 10s)               | MISSING_GROUP_BY | TUMBLE_END
            HOP_END(ts, 5s, 10s) FROM t                                      | MISSING_GROUP_BY | HOP_END
            TUMBLE(ts, 10s) FROM t                                           | UNSUPPORTED_EXPR_FOR_OPERATOR | TUMBLE
            max(TUMBLE_END(ts, 10s)) FROM t GROUP BY TUMBLE(ts, 10s)         | UNSUPPORTED_EXPR_FOR_OPERATOR | TUMBLE_END
            count(*) FROM t GROUP BY HOP(ts, 10s)                            | WRONG_NUM_ARGS.WITHOUT_SUGGESTION | HOP
            count(*) FROM t GROUP BY TUMBLE(ts, 10s), SESSION(ts, 5s)        | UNSUPPORTED_FEATURE.MULTIPLE_TIME_WINDOWS | SESSION
            count(*) FROM t GROUP BY ROLLUP (TUMBLE(ts, 10s))                | UNSUPPORTED_FEATURE | SELECT
            count(*) FROM t GROUP BY k, CUBE (v, v, v, v, v, v, v, v, v, v, v, v, v) | LIMIT_EXCEEDED | CUBE
            """)
    void refuseWrongArgumentsAtTheirPlace(String select, String condition, String place) {
        MullionException error = catchThrowableOfType(MullionException.class, () -> rows("SELECT " + select));
        assertThat(error.condition().name()).isEqualTo(condition);
        Position position = Objects.requireNonNull(error.position());
        assertThat(position.text().substring(position.start())).startsWith(withIntervals(place));
    }

    private void declare(String table, String lines) throws IOException {
        session.execute("""
                CREATE TABLE %s (k STRING, ts TIMESTAMP(3), v INT, WATERMARK FOR ts AS ts)
                WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '%s')""".formatted(table, Files.writeString(folder.resolve(table + ".csv"), lines)));
    }

    private void assertInBothModes(String query, String expected) {
        for (String mode : List.of("batch", "streaming")) {
            session.execute("SET execution.runtime-mode=" + mode);
            assertThat(rows(query)).as(mode).containsExactlyInAnyOrder(expected.split(", "));
        }
    }

    private List<String> rows(String query) {
        return TextRows.of(session.execute(withIntervals(query))).stream()
                .map(row -> String.join(" ", row).replace("2024-01-01 00:00", ""))
                .toList();
    }

    private static String withIntervals(String text) {
        return text.replaceAll("(-?\\d+)s\\b", "INTERVAL '$1' SECOND");
    }
}
