package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
    private static final String ZONE = "spark.sql.session.timeZone";

    private final Session session = Session.builder()
            .config(ZONE, "Asia/Tokyo")
            .config("mullion.threads", "4")
            .config("mullion.batch.size", "100")
            .create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void givesTheSchemaAndTheBatchesInOrder() {
        Result result = session.execute("SELECT id * 2 AS even FROM range(200000)");
        List<Object> values = new ArrayList<>();
        result.forEachBatch(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                values.add(Values.get(batch.column(0), row, ScalarType.BIGINT));
            }
        });
        assertThat(result.schema().fields()).containsExactly(new Field("even", ScalarType.BIGINT, false));
        assertThat(values)
                .isEqualTo(
                        LongStream.range(0, 200_000).map(id -> 2 * id).boxed().toList());
    }

    @Test
    void setAnswersWithItsKeyAndValue() {
        assertThat(rows("SET a.b=c")).containsExactly(List.of("a.b", "c"));
        assertThat(rows("SET a.b")).containsExactly(List.of("a.b", "c"));
        assertThat(rows("SET nothing")).containsExactly(List.of("nothing", "<undefined>"));
        assertThat(rows("SET spark.sql.caseSensitive")).containsExactly(List.of("spark.sql.caseSensitive", "false"));
        assertThat(rows("SET")).startsWith(List.of("a.b", "c")).contains(List.of(ZONE, "Asia/Tokyo"));
        assertThat(session.execute("SET a.b=c").schema().names()).containsExactly("key", "value");
    }

    @Test
    void resetReturnsToTheStartingSettings() {
        for (String reset : List.of("RESET", "RESET " + ZONE, "RESET SESSION")) {
            session.execute("SET TIME ZONE 'UTC'");
            assertThat(value("SELECT hour(timestamp_seconds(0))")).isEqualTo("0");
            assertThat(rows(reset)).isEmpty();
            assertThat(value("SELECT hour(timestamp_seconds(0))")).isEqualTo("9");
        }
    }

    @Test
    void aRefusedValueLeavesTheSettingAsItWas() {
        assertThat(condition("SET TIME ZONE 'Mars/Olympus'")).isEqualTo("INVALID_CONF_VALUE.TIME_ZONE");
        assertThat(condition("SET spark.sql.ansi.enabled=perhaps")).isEqualTo("INVALID_CONF_VALUE.TYPE_MISMATCH");
        assertThat(rows("SET " + ZONE)).containsExactly(List.of(ZONE, "Asia/Tokyo"));
        assertThatThrownBy(() -> Session.builder().config(ZONE, "Mars/Olympus")).hasMessageContaining("Mars/Olympus");
    }

    @Test
    void viewsAreCreatedReplacedAndDropped() {
        session.execute("CREATE TEMP VIEW Numbers AS SELECT 1 AS n");
        assertThat(condition("CREATE TEMP VIEW numbers AS SELECT 2 AS n"))
                .isEqualTo("TEMP_TABLE_OR_VIEW_ALREADY_EXISTS");
        session.execute("CREATE OR REPLACE TEMP VIEW numbers AS SELECT 3 AS n");
        assertThat(value("SELECT n FROM NUMBERS")).isEqualTo("3");
        session.execute("DROP VIEW numbers");
        session.execute("DROP VIEW IF EXISTS numbers");
        assertThat(condition("DROP VIEW numbers")).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void globalViewsHaveTheirOwnNamesUntilTheSessionIsReset() {
        session.execute("CREATE GLOBAL TEMP VIEW v AS SELECT 'global' AS kind");
        session.execute("CREATE TEMP VIEW v AS SELECT 'local' AS kind");
        assertThat(value("SELECT kind FROM global_temp.v")).isEqualTo("global");
        assertThat(value("SELECT kind FROM v")).isEqualTo("local");
        session.execute("RESET SESSION");
        assertThat(condition("SELECT * FROM global_temp.v")).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
        assertThat(condition("SELECT * FROM v")).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void viewsAreCheckedWhenCreated() {
        assertThat(condition("CREATE TEMP VIEW v AS SELECT missing")).startsWith("UNRESOLVED_COLUMN");
        assertThat(condition("CREATE TEMP VIEW v AS SELECT 1 a, 2 A")).isEqualTo("COLUMN_ALREADY_EXISTS");
        assertThat(condition("CREATE TEMP VIEW v USING csv OPTIONS (path 'missing.csv')"))
                .isEqualTo("PATH_NOT_FOUND");
        assertThat(condition("CREATE TEMP VIEW v USING vellum OPTIONS (path 'x')"))
                .isEqualTo("DATA_SOURCE_NOT_FOUND");
        assertThat(condition("SELECT * FROM v")).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void aViewsColumnsMayDifferInCaseAloneWhereCaseMatters() {
        session.execute("SET spark.sql.caseSensitive=true");
        session.execute("CREATE TEMP VIEW v AS SELECT 1 a, 2 A");
        assertThat(value("SELECT A FROM v")).isEqualTo("2");
    }

    @Test
    void aViewCannotReadItself() {
        session.execute("CREATE TEMP VIEW v AS SELECT 1 AS n");
        session.execute("CREATE TEMP VIEW w AS SELECT * FROM v");
        assertThat(condition("CREATE OR REPLACE TEMP VIEW v AS SELECT * FROM v"))
                .isEqualTo("RECURSIVE_VIEW");
        assertThat(condition("CREATE OR REPLACE TEMP VIEW v AS SELECT * FROM w"))
                .isEqualTo("RECURSIVE_VIEW");
        session.execute("CREATE OR REPLACE TEMP VIEW v AS WITH v AS (SELECT 2 AS n) SELECT * FROM v");
        assertThat(value("SELECT n FROM w")).isEqualTo("2");
    }

    @Test
    void aViewKeepsTheSettingsAndColumnsThatItWasCreatedWith() {
        session.execute("CREATE TEMP VIEW v AS SELECT 0 AS s");
        session.execute("CREATE TEMP VIEW w AS SELECT *, hour(timestamp_seconds(s)) FROM v");
        session.execute("SET TIME ZONE 'UTC'");
        session.execute("CREATE OR REPLACE TEMP VIEW v AS SELECT 'new' AS other, 3600 AS s");
        assertThat(rows("SELECT * FROM w")).containsExactly(List.of("3600", "10"));
    }

    @Test
    void aViewOfAFileReadsItAnewEachTime(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("n.csv"), "n\n1\n");
        session.execute("CREATE TEMP VIEW v USING CSV OPTIONS (PATH '" + file + "', Header true, inferSchema true)");
        assertThat(value("SELECT sum(n) FROM v")).isEqualTo("1");
        Files.writeString(file, "n\n10\n20\n");
        assertThat(value("SELECT sum(n) FROM v")).isEqualTo("30");
    }

    @Test
    void describesAndExplains() {
        assertThat(rows("DESCRIBE SELECT 1L AS n, DATE '2024-02-29' AS d"))
                .containsExactly(Arrays.asList("n", "bigint", null), Arrays.asList("d", "date", null));
        assertThat(value("EXPLAIN SELECT id FROM range(9) WHERE id > 1 + 2")).contains("Filter", "3");
        assertThat(value("EXPLAIN EXTENDED SELECT 1")).contains("Analyzed Logical Plan", "Physical Plan");
        assertThat(value("EXPLAIN COST SELECT * FROM range(9)")).contains("about 9 rows");
    }

    @Test
    void aQueryHasOneInstant() {
        session.execute("CREATE TEMP VIEW clock AS SELECT current_timestamp() AS t FROM range(5000)");
        Result result = session.execute("SELECT t FROM clock UNION SELECT now()");
        assertThat(TextRows.of(result)).hasSize(1).isEqualTo(TextRows.of(result));
    }

    @Test
    void countsValuesThatBecameNull() {
        RunReport report = session.execute("SELECT to_date(s) FROM VALUES ('2024-02-29'), ('soon'), ('soon') t(s)")
                .forEachBatch(batch -> {});
        assertThat(report.unparsedValues()).isEqualTo(2);
        assertThat(report.unparsedExample().orElseThrow()).contains("soon");
    }

    @Test
    void aMistypedSessionGapDoesNotLoseRowsInSilence() {
        String sessions = "SELECT count(*) FROM range(3) GROUP BY session_window(timestamp_seconds(id), %s)";
        assertThatThrownBy(() -> value(sessions.formatted("'5 minuts'"))).hasMessageContaining("5 minuts");
        RunReport report = session.execute(sessions.formatted("IF(id = 1, '5 minuts', '1 minute')"))
                .forEachBatch(batch -> {});
        assertThat(report.unparsedValues()).isEqualTo(1);
    }

    @Test
    void explainShowsTheIntervalThatMovesATimestamp() {
        assertThat(value("EXPLAIN SELECT timestamp_seconds(id) - INTERVAL 5 SECONDS AS t FROM range(3)"))
                .contains("timestamp_seconds(id) + INTERVAL '-0 00:00:05' DAY TO SECOND");
    }

    @Test
    void theConsumersExceptionComesBackAsItIs() {
        IllegalStateException enough = new IllegalStateException("enough");
        assertThatThrownBy(() -> session.execute("SELECT * FROM range(1000000000000)")
                        .forEachBatch(batch -> {
                            throw enough;
                        }))
                .isSameAs(enough);
        assertThat(value("SELECT 1")).isEqualTo("1");
    }

    @Test
    void closingLeavesNoThread() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        assertThat(value("SELECT count(*) FROM range(1000000) WHERE id % 2 = 0"))
                .isEqualTo("500000");
        session.close();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            // A pool counts as closed a moment before its last thread returns.
            assertThat(before.contains(thread) || thread.join(Duration.ofSeconds(20)))
                    .as(thread.getName())
                    .isTrue();
        }
        assertThatThrownBy(() -> session.execute("SELECT 1")).hasMessage("The session is closed.");
    }

    private List<List<String>> rows(String sql) {
        return TextRows.of(session.execute(sql));
    }

    private String value(String sql) {
        List<List<String>> rows = rows(sql);
        assertThat(rows).hasSize(1);
        return rows.getFirst().getFirst();
    }

    private String condition(String sql) {
        return catchThrowableOfType(MullionException.class, () -> rows(sql))
                .condition()
                .name();
    }
}
