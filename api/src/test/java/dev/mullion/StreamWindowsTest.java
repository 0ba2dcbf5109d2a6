package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.engine.clock.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Time windows over declared tables: their late rows, processing time, and windows that never close. */
class StreamWindowsTest {
    private static final String TUMBLE = "TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '10' SECOND))";
    private static final String COUNTS = "SELECT count(*) FROM " + TUMBLE + " GROUP BY window_start, window_end";

    /** A clock that is a second later each time it is read, and rings no alarm. */
    private static final class HastyClock implements Clock {
        private final AtomicLong millis = new AtomicLong();

        @Override
        public long millis() {
            return millis.addAndGet(1000);
        }

        @Override
        public Alarm alarm(Runnable ring) {
            return new Alarm() {
                @Override
                public void set(long time) {}

                @Override
                public void close() {}
            };
        }
    }

    @TempDir
    private Path folder;

    private final Session session = Session.builder()
            .config("execution.runtime-mode", "streaming")
            .config("spark.sql.session.timeZone", "UTC")
            .clock(new HastyClock())
            .create();

    @BeforeEach
    void declare() throws IOException {
        Files.writeString(folder.resolve("clicks"), """
                1,a,2024-01-01 00:00:31
                2,a,2024-01-01 00:01:05
                3,b,2024-01-01 00:00:02
                4,b,2024-01-01 00:01:06
                """);
        declare("clicks", "id INT, k STRING, ts TIMESTAMP(3), pt AS PROCTIME(), WATERMARK FOR ts AS ts");
        declare("missed", "ts TIMESTAMP(3), note STRING, ID BIGINT");
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                COUNTS,
                "SELECT max(k) FROM clicks GROUP BY window(ts, '10 seconds', '5 seconds')",
                "SELECT count(*) FROM (SELECT upper(k) AS u, ts FROM clicks WHERE id > 1) GROUP BY u, SESSION(ts, INTERVAL '5' SECOND)",
                "SELECT k, window_end FROM TABLE(SESSION(TABLE clicks PARTITION BY k, DESCRIPTOR(ts), INTERVAL '5' SECOND))",
                "SELECT min(window_start) FROM " + TUMBLE + " GROUP BY window_start, window_end",
                "SELECT count(*) OVER (PARTITION BY k ORDER BY ts) FROM clicks",
                "SELECT k FROM (SELECT *, row_number() OVER (PARTITION BY window_start, window_end ORDER BY k) AS n FROM "
                        + TUMBLE + ") WHERE n = 1",
                "SELECT count(*) FROM (SELECT ts FROM clicks WHERE k = 'a' UNION ALL SELECT ts FROM clicks WHERE id = 4)"
                        + " GROUP BY TUMBLE(ts, INTERVAL '1' SECOND) UNION ALL " + COUNTS
            })
    void aLateRowGoesToItsTableWithColumnsThatTheQueryNeverReads(String query) {
        List<String> usual = rows(query);
        session.execute("SET 'mullion.late.table' = 'missed'");

        assertThat(rows(query)).isEqualTo(usual);
        assertThat(rows("SELECT id, ts, note = '' OR note IS NULL FROM missed"))
                .containsExactly("3 2024-01-01 00:00:02 true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a.k FROM clicks a JOIN clicks b ON a.k = b.k AND a.ts BETWEEN b.ts AND b.ts + INTERVAL '1' SECOND",
                "SELECT a.k FROM " + TUMBLE + " a LEFT JOIN " + TUMBLE + " b ON a.window_end = b.window_end",
                "SELECT a.k FROM " + TUMBLE + " a SEMI JOIN " + TUMBLE + " b ON a.window_end = b.window_end"
            })
    void aJoinWritesEachRowThatItCountsAsLate(String query) {
        session.execute("SET 'mullion.late.table' = 'missed'");

        // Which rows are late depends on how the two readers take turns, but the second one always has one.
        long late = session.execute(query).forEachBatch(batch -> {}).lateRows();

        assertThat(rows("SELECT id FROM missed")).contains("3").hasSize((int) late);
    }

    @Test
    void anInsertWritesAndCountsItsLateRows() {
        declare("counts", "n BIGINT");
        session.execute("SET 'mullion.late.table' = 'missed'");

        assertThat(session.execute("INSERT INTO counts " + COUNTS)
                        .commandReport()
                        .lateRows())
                .isEqualTo(1);
        assertThat(rows("SELECT * FROM counts")).containsExactly("1", "2");
        assertThat(rows("SELECT id FROM missed")).containsExactly("3");
    }

    @Test
    void aLimitStillEndsAnEndlessQuery() {
        session.execute(
                "CREATE TABLE ticks (id INT, ts AS localtimestamp(), WATERMARK FOR ts AS ts) WITH ('connector' = 'datagen')");
        session.execute("SET 'mullion.late.table' = 'missed'");

        assertThat(rows("SELECT count(*) OVER (ORDER BY ts ROWS UNBOUNDED PRECEDING) FROM ticks LIMIT 2"))
                .containsExactly("1", "2");
    }

    @Test
    void aTableThatCannotTakeTheLateRowsIsRefused() {
        declare("unrelated", "x INT");
        declare("mistyped", "k INT");

        for (String table : List.of("absent", "unrelated", "mistyped")) {
            session.execute("SET 'mullion.late.table' = '" + table + "'");
            assertThatThrownBy(() -> rows(COUNTS)).hasMessageContaining("mullion.late.table");
        }
    }

    @Test
    void windowsInProcessingTimeFollowTheClockAndLoseNoRow() {
        session.execute("SET 'mullion.batch.size' = '1'");

        for (String window : List.of("TUMBLE(pt, INTERVAL '1' SECOND)", "session_window(pt, '1 millisecond')")) {
            assertThat(rows("SELECT sum(id) FROM clicks GROUP BY " + window)).containsExactly("1", "2", "3", "4");
        }
        assertThat(rows("SELECT sum(id) FROM clicks GROUP BY HOP(pt, INTERVAL '1' DAY, INTERVAL '2' DAY)"))
                .containsExactly("10", "10");
    }

    @Test
    void windowsOnAColumnThatTellsNoTimeKeepUpdating() {
        String query = "SELECT sum(id) FROM clicks GROUP BY window(ts + INTERVAL '1' HOUR, '1 minute')";

        assertThat(session.execute(query).updates()).isTrue();
        assertThat(rows(query)).containsExactly("4", "6");
    }

    private void declare(String name, String columns) {
        session.execute("CREATE TABLE %s (%s) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv')"
                .formatted(name, columns, folder.resolve(name)));
    }

    private List<String> rows(String sql) {
        return TextRows.of(session.execute(sql)).stream()
                .map(row -> String.join(" ", row))
                .sorted()
                .toList();
    }
}
