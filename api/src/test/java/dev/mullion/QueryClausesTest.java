package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generators, PIVOT and recursion where Spark's recorded answers do not reach: on streams, and at their limits. */
class QueryClausesTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4096})
    void generatedRowsMeetTheWatermarkOfTheirRow(int batchSize) throws IOException {
        try (Session session = streaming(batchSize)) {
            // The row without tags moves the watermark past the third row's window.
            List<String> counts = rows(session, """
                    SELECT tag, count(*) FROM posts LATERAL VIEW explode(split(tags, ';')) t AS tag
                    GROUP BY tag, TUMBLE(ts, INTERVAL '1' MINUTE)""");

            assertThat(counts).containsExactlyInAnyOrder("a|1", "b|1", "c|1", "c|2");
        }
    }

    @Test
    void aGeneratorPassesWithdrawalsOn() throws IOException {
        try (Session session = streaming(1)) {
            String query = "SELECT sum(n) FROM (SELECT explode(array(count(*), 100)) AS n FROM posts)";

            assertThat(rows(session, query).getLast()).contains("104");
        }
    }

    @Test
    void aStreamIgnoresPartitionHintsAndRefusesWhatNeedsItsEnd() throws IOException {
        try (Session session = streaming(4096)) {
            assertThat(rows(session, "SELECT /*+ REPARTITION(2) */ id FROM posts"))
                    .containsExactly("1", "2", "3", "4");
            assertThatThrownBy(() -> rows(session, "SELECT id FROM posts SORT BY id"))
                    .hasMessageContaining("cannot be sorted");
            assertThatThrownBy(() -> rows(
                            session, "WITH RECURSIVE r(n) AS (SELECT id FROM posts UNION ALL SELECT n FROM r) TABLE r"))
                    .hasMessageContaining("cannot read a stream");
        }
    }

    @Test
    void aLongArrayComesOutInBoundedBatches() {
        try (Session session =
                Session.builder().config("mullion.batch.size", "100").create()) {
            List<Integer> sizes = new ArrayList<>();
            session.execute("SELECT explode(collect_list(id)) FROM range(250)")
                    .forEachBatch(batch -> sizes.add(batch.size()));

            assertThat(sizes).containsExactly(100, 100, 50);
        }
    }

    @Test
    void aLeftJoinKeepsTheRowsForWhichAGeneratorGivesNone() {
        try (Session session = Session.builder().create()) {
            assertThat(
                            rows(
                                    session,
                                    "SELECT id, col FROM VALUES (1, array(7)), (2, NULL) t(id, xs) LEFT JOIN LATERAL explode(xs)"))
                    .containsExactly("1|7", "2|null");
        }
    }

    @Test
    void theLimitsOfRecursionAreSettings() {
        String counting =
                "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 150) SELECT count(*) FROM r";
        try (Session session = Session.builder()
                .config("spark.sql.cteRecursionLevelLimit", "-1")
                .create()) {
            assertThat(rows(session, counting)).containsExactly("150");

            session.execute("SET spark.sql.cteRecursionRowLimit=149");
            assertThatThrownBy(() -> rows(session, counting)).hasMessageStartingWith("[RECURSION_ROW_LIMIT_EXCEEDED]");
        }
    }

    @Test
    void aPivotsResultMayTakeTheIdOfItsGroupButACellWithoutRowsHasNone() {
        try (Session session = Session.builder().create()) {
            String pivot = "SELECT * FROM VALUES (1, 20) t(a, b) PIVOT (%s FOR a IN (1, 5))";
            assertThat(rows(session, pivot.formatted("sum(b) + monotonically_increasing_id()")))
                    .containsExactly("20|null");
            assertThatThrownBy(() -> session.sql(pivot.formatted("concat(max(b), uuid())")))
                    .hasMessageContaining("cannot give a cell without rows a random value");
        }
    }

    private Session streaming(int batchSize) throws IOException {
        Path posts = Files.writeString(folder.resolve("posts"), """
                1,a;b;c,2024-01-01 00:00:10
                2,,2024-01-01 00:01:05
                3,a;b,2024-01-01 00:00:20
                4,c;c,2024-01-01 00:01:10
                """);
        Session session = Session.builder()
                .config("execution.runtime-mode", "streaming")
                .config("mullion.batch.size", String.valueOf(batchSize))
                .create();
        session.execute("""
                CREATE TABLE posts (id INT, text STRING, ts TIMESTAMP(3), tags AS nullif(text, ''), WATERMARK FOR ts AS ts)
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv')""".formatted(posts));
        return session;
    }

    private static List<String> rows(Session session, String sql) {
        return TextRows.joined(session.execute(sql));
    }
}
