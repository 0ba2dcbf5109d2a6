package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import dev.mullion.stream.time.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class StreamingQueriesTest {
    private static final String STREAMING = "SET 'execution.runtime-mode' = 'streaming'";
    private static final String BATCH = "SET 'execution.runtime-mode' = 'batch'";
    private static final String PER_SECOND = "SELECT count(*) FROM t GROUP BY TUMBLE(ts, INTERVAL '1' SECOND)";

    private final ManualClock clock = new ManualClock(1500);
    private final Session session = Session.builder()
            .config("mullion.batch.size", "50")
            .config("table.local-time-zone", "UTC")
            .clock(clock)
            .create();
    private final Path file;

    StreamingQueriesTest(@TempDir Path folder) {
        file = folder.resolve("t.csv");
        session.execute("""
                CREATE TABLE t (k INT, millis BIGINT, ts AS TO_TIMESTAMP_LTZ(millis, 3), WATERMARK FOR ts AS ts)
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv')""".formatted(file));
        session.execute("CREATE TABLE endless (n INT, pt AS PROCTIME()) WITH ('connector' = 'datagen')");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void onlyStreamingModeHasLateRows() throws IOException {
        Files.writeString(file, "1,0\n1,5000\n1,10\n");
        assertThat(rows(PER_SECOND)).containsExactlyInAnyOrder("2", "1");
        session.execute(STREAMING);
        assertThat(rows(PER_SECOND)).containsExactly("1", "1");
        assertThat(session.execute(PER_SECOND).forEachBatch(batch -> {}).lateRows())
                .isOne();
        session.execute("CREATE TABLE void (n BIGINT) WITH ('connector' = 'blackhole')");
        assertThat(session.execute("INSERT INTO void " + PER_SECOND)
                        .commandReport()
                        .lateRows())
                .isOne();
    }

    @Test
    void anEndlessTableSelectsStreamingAndRefusesBatchMode() {
        Result limited = session.execute("SELECT n FROM endless LIMIT 1");
        assertThat(limited.isLive()).isTrue();
        assertThat(limited.isEndless()).isFalse();
        assertThat(TextRows.of(limited)).hasSize(1);
        assertThat(session.execute("SELECT count(*) FROM endless").isEndless()).isTrue();
        session.execute(BATCH);
        assertThatThrownBy(() -> session.execute("SELECT n FROM endless")).hasMessageContaining("never ends");
    }

    @Test
    void pathsAreStaticInStreamingMode() throws IOException {
        Files.writeString(file, "1,0\n");
        session.execute(STREAMING);
        assertThat(session.execute("SELECT count(*) FROM t").updates()).isTrue();
        assertThat(session.execute("SELECT count(*) FROM '" + file + "'").updates())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k, count(*), sum(millis) FROM t GROUP BY k ORDER BY k",
                "SELECT k FROM t GROUP BY k ORDER BY sum(millis) DESC, k LIMIT 7 OFFSET 2",
                "SELECT millis FROM t ORDER BY k DESC, millis LIMIT 5",
                "SELECT count(*) AS n FROM t GROUP BY k ORDER BY n",
                "SELECT 1 FROM t GROUP BY k HAVING count(*) > 102",
                "SELECT k, max(CAST(millis AS STRING)), collect_set(k) FROM t GROUP BY k ORDER BY k",
                "SELECT max(-0.0D * k) FROM t",
                "SELECT TUMBLE_END(ts, INTERVAL '1' SECOND) e FROM t GROUP BY TUMBLE(ts, INTERVAL '1' SECOND) ORDER BY e DESC"
            })
    void aStreamThatEndsGivesTheTableThatBatchModeDoes(String query) throws IOException {
        Files.write(
                file,
                IntStream.range(0, 20_000).mapToObj(i -> i * i % 389 + "," + i).toList());
        List<String> inBatchMode = rows(query);
        session.execute(STREAMING);
        assertThat(rows(query)).isNotEmpty().isEqualTo(inBatchMode);
    }

    @Test
    void changesCarryTheirSigns() throws IOException {
        Files.writeString(file, "1,0\n1,1\n");
        session.execute(STREAMING);
        session.execute("SET mullion.batch.size = 1");
        List<String> changes = new ArrayList<>();
        session.execute("SELECT count(*) FROM t GROUP BY k").forEachChange(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                changes.add(Values.get(batch.column(0), row, ScalarType.BIGINT) + " "
                        + Values.get(batch.column(1), row, ScalarType.BOOLEAN));
            }
        });
        assertThat(changes).containsExactly("1 true", "1 false", "2 true");
    }

    @Test
    void aLambdaReadsTheMovingClock() throws IOException {
        Files.writeString(file, "1,0\n2,0\n");
        session.execute(STREAMING);
        session.execute("SET mullion.batch.size = 1");
        List<String> rows = new ArrayList<>();
        TextRows.forEach(session.execute("SELECT transform(array(k), x -> current_date + x) FROM t"), row -> {
            rows.addAll(row);
            clock.advance(Duration.ofDays(10));
        });
        assertThat(rows).containsExactly("[1970-01-02]", "[1970-01-13]");
    }

    @Test
    void theCurrentTimeFollowsTheClockOnlyOverAStream() throws IOException {
        Files.writeString(file, "1,0\n2,0\n");
        session.execute(STREAMING);
        session.execute("SET mullion.batch.size = 1");
        String times = "SELECT now(), localtimestamp, current_date, unix_timestamp(), proctime() = now() FROM ";
        List<String> rows = new ArrayList<>();
        for (String input : List.of("t", "range(2)")) {
            TextRows.forEach(session.execute(times + input), row -> {
                rows.add(String.join("|", row));
                clock.advance(Duration.ofDays(1));
            });
        }
        assertThat(rows)
                .containsExactly(
                        "1970-01-01 00:00:01.5|1970-01-01 00:00:01.5|1970-01-01|1|true",
                        "1970-01-02 00:00:01.5|1970-01-02 00:00:01.5|1970-01-02|86401|true",
                        "1970-01-03 00:00:01.5|1970-01-03 00:00:01.5|1970-01-03|172801|true",
                        "1970-01-03 00:00:01.5|1970-01-03 00:00:01.5|1970-01-03|172801|true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT window.start, count(*) FROM t GROUP BY window(current_timestamp(), '1 second')",
                "SELECT TUMBLE_START(PROCTIME(), INTERVAL '1' SECOND), count(*) FROM t WHERE now() > timestamp_millis(0)"
                        + " GROUP BY TUMBLE(PROCTIME(), INTERVAL '1' SECOND)",
                "WITH v AS (SELECT now() AS pt FROM t) SELECT window_start, count(*)"
                        + " FROM TABLE(TUMBLE(TABLE v, DESCRIPTOR(pt), INTERVAL '1' SECOND)) GROUP BY window_start, window_end"
            })
    void aWindowOnTheCurrentTimeIsInProcessingTime(String query) throws IOException {
        Files.writeString(file, "1,0\n1,5000\n1,10\n");
        session.execute(STREAMING);
        Result result = session.execute(query);
        clock.advanceTo(7500);
        assertThat(result.updates()).isFalse();
        assertThat(TextRows.joined(result)).containsExactly("1970-01-01 00:00:07|3");
    }

    @Test
    void theClockIsRefusedForRowsThatAreUpdated() {
        assertThatThrownBy(() ->
                        session.execute("SELECT count(*), now() FROM endless").updates())
                .hasMessageContaining("rows that are updated");
    }

    @Test
    void aRunningQueryShowsItsProgress() throws IOException {
        Files.writeString(file, "1,0\n1,5000\n1,10\n");
        session.execute(STREAMING);
        List<RunReport> seen = new ArrayList<>();
        session.execute(PER_SECOND).forEachBatch(batch -> seen.addAll(session.progress()));
        assertThat(seen.getLast().lateRows()).isOne();
        assertThat(session.progress()).isEmpty();
    }

    private List<String> rows(String sql) {
        return TextRows.joined(session.execute(sql));
    }
}
