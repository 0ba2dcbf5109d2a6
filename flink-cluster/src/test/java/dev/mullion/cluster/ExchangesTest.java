package dev.mullion.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mullion.Session;
import dev.mullion.columns.setting.Settings;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of exchange gives the rows of a local run, in their order and with their part numbers. */
@Tag("servers")
@Timeout(120)
class ExchangesTest {
    private static final String T =
            "SELECT id, id % 50000 AS k, if(id % 3 > 0, 7, id) AS hot, concat('s', id % 11) AS s FROM range(0, 300000, 1, 7)";

    private static Session local;
    private static Session cluster;

    @BeforeAll
    static void open(@TempDir Path folder) {
        local = Sessions.local().create();
        cluster = Sessions.onCluster().create();
        local.sql(T).write().parquet(folder.resolve("t").toString());
        for (Session session : List.of(local, cluster)) {
            session.sql(T).createTempView("t");
            session.read().parquet(folder.resolve("t").toString()).createTempView("files");
            session.execute("CREATE TEMP VIEW few AS SELECT id * 7 AS k, concat('f', id) AS f FROM range(40)");
            // Too many rows to broadcast, by the estimate.
            session.execute("CREATE TEMP VIEW many AS SELECT id AS k, -id AS m FROM range(9000000)"
                    + " WHERE hash(id) % 200 = 0 OR id < 100");
        }
    }

    @AfterAll
    static void close() {
        local.close();
        cluster.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, rand(1), spark_partition_id() FROM t WHERE id % 100 = 0",
                "SELECT s, first(id), last(id), count(DISTINCT k), slice(collect_list(id), 9000, 3) FROM t GROUP BY s",
                "SELECT *, rand(2) FROM (SELECT k, first(id), last(s) FROM t GROUP BY k)",
                "SELECT *, spark_partition_id() FROM (SELECT id, hot FROM t ORDER BY hot DESC, s) WHERE id % 50 = 0",
                "SELECT id, lag(id) OVER (PARTITION BY k ORDER BY s) FROM t ORDER BY 2 DESC, 1 LIMIT 9 OFFSET 4",
                "SELECT id, f, rand(3) FROM t JOIN few USING (k)",
                "SELECT id, f FROM files JOIN few USING (k)",
                "SELECT f, count(id) FROM few LEFT JOIN t USING (k) GROUP BY f",
                "SELECT *, rand(4) FROM (SELECT id, m FROM t FULL JOIN many USING (k)) WHERE m % 9 = 0",
                "WITH a AS (SELECT s, sum(id) AS v FROM t GROUP BY s) SELECT * FROM a WHERE v = (SELECT max(v) FROM a)",
                "SELECT *, spark_partition_id() FROM (SELECT /*+ REPARTITION(5) */ id FROM t) WHERE id % 99 = 0",
                "SELECT *, spark_partition_id() FROM (SELECT /*+ COALESCE(3) */ id FROM t) WHERE id % 99 = 0",
                "SELECT *, spark_partition_id() FROM"
                        + " (SELECT max(id) FROM t UNION ALL SELECT k FROM few UNION ALL SELECT min(k) FROM t GROUP BY s)",
                "WITH RECURSIVE r(n) AS (SELECT max(k) FROM few UNION ALL SELECT k - 7 FROM r JOIN few ON n = k)"
                        + " SELECT count(*), sum(id) FROM r JOIN t ON n = k",
                "SELECT count(*), max(k) FROM t WHERE id < 0 GROUP BY s"
            })
    void theRowsAreThoseOfALocalRun(String sql) {
        assertThat(Sessions.rows(cluster, sql)).isEqualTo(Sessions.rows(local, sql));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM range(1000000000000) WHERE id % 500000000000 < 2 OR hash(id) = 0 LIMIT 2",
                "SELECT * FROM (SELECT /*+ COALESCE(2) */ id FROM range(1000000000000)) LIMIT 3",
                "SELECT 10 div (id - 250000) FROM t LIMIT 60000"
            })
    void aLimitReadsNoFurtherThanItMust(String sql) {
        assertThat(Sessions.rows(cluster, sql)).isEqualTo(Sessions.rows(local, sql));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT sum(10 div (id - 250000)) FROM t", "SELECT 10 div (id - 50000) FROM t LIMIT 60000"})
    void anErrorIsThatOfALocalRun(String sql) {
        assertThat(Sessions.outcome(cluster, sql))
                .isEqualTo(Sessions.outcome(local, sql))
                .singleElement()
                .asString()
                .startsWith("[DIVIDE_BY_ZERO]");
    }

    @Test
    void aHotKeyIsJoinedByAllSubtasks() {
        String sql =
                "SELECT count(*), count(DISTINCT part), sum(hash(id, part)) FROM (SELECT *, spark_partition_id() AS part"
                        + " FROM (SELECT id, hot FROM t LEFT SEMI JOIN many ON hot = many.k)) WHERE hot = 7";
        List<String> rows = Sessions.rows(cluster, sql);
        assertThat(rows).isEqualTo(Sessions.rows(local, sql));
        assertThat(rows.getFirst()).matches("200000\\|[4-7]\\|.*");
    }

    @Test
    void aHotKeyOfAFullJoinLeavesTheLoneRowsRight() {
        String joined = " FROM (SELECT *, spark_partition_id() AS part FROM"
                + " (SELECT id, hot, m FROM t FULL JOIN (SELECT id AS key, -id AS m FROM range(5, 20000)) ON hot = key))";
        String sums = "SELECT count(*), count(id), count(m), sum(hash(id, m))" + joined;
        String parts = "SELECT count(DISTINCT part), sum(hash(id, part))" + joined + " WHERE hot = 7";
        try (Session unsplit =
                Sessions.local().config(Settings.SHUFFLE_PARTITIONS, 1).create()) {
            unsplit.sql(T).createTempView("t");
            assertThat(Sessions.rows(cluster, sums)).isEqualTo(Sessions.rows(unsplit, sums));
        }
        List<String> spread = Sessions.rows(cluster, parts);
        assertThat(spread).isEqualTo(Sessions.rows(local, parts));
        assertThat(spread.getFirst()).matches("[5-8]\\|.*");
    }

    @Test
    void rowsThatDoNotFitAreSpilled() {
        String sql =
                "SELECT a.id, b.s, rand(5) FROM t AS a JOIN t AS b ON a.id = b.id + 1 ORDER BY hash(a.id) LIMIT 70000";
        try (Session tight =
                Sessions.onCluster().config(Settings.MEMORY_LIMIT, "1m").create()) {
            tight.sql(T).createTempView("t");
            assertThat(Sessions.rows(tight, sql)).isEqualTo(Sessions.rows(local, sql));
        }
    }

    @Test
    void theWebPageShowsStepsRowsAndBytes() throws InterruptedException {
        Sessions.rows(cluster, "SELECT s, count(*) FROM t GROUP BY s");
        JsonNode first = Sessions.finishedJob().at("/vertices/0");
        assertThat(first.get("name").asText()).endsWith("Stage 1: read, partial aggregate");
        assertThat(first.at("/metrics/write-records").asLong()).isEqualTo(7 * 11);
        assertThat(first.at("/metrics/write-bytes").asLong()).isPositive();
    }
}
