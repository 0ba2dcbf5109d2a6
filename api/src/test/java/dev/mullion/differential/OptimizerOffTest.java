package dev.mullion.differential;

import static dev.mullion.differential.RandomQueriesTest.sorted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.setting.Settings;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.LongFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random queries give the same rows with and without the optimizer. */
class OptimizerOffTest {
    /** {@code -Dmullion.queries=20000} searches further. */
    private static final int QUERIES = Integer.getInteger("mullion.queries", 300);

    private final Session optimizing =
            Session.builder().config(Settings.BATCH_SIZE, "500").create();
    private final Session plain =
            Session.builder().config(Settings.OPTIMIZER, "false").create();

    @BeforeEach
    void makeTables(@TempDir Path folder) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckdb = connection.createStatement()) {
            add(duckdb, folder, "facts", rows(2500, "i // 2"), ", ROW_GROUP_SIZE 2048");
            add(duckdb, folder, "parted", rows(1300, "1299 - i"), ", PARTITION_BY p");
            add(duckdb, folder, "items", rows(200, "i * 5"), "");
            add(duckdb, folder, "kinds", rows(4, "i"), "");
            add(
                    duckdb,
                    folder,
                    "halves",
                    "SELECT CASE WHEN i < 500 THEN i ELSE 2999 - i END g, CASE WHEN i < 500 OR i >= 2500 THEN 1 ELSE 2 END n FROM range(3000) t(i)",
                    "");
            add(duckdb, folder, "small", RandomQueriesTest.randomRows(6), "");
            add(duckdb, folder, "medium", RandomQueriesTest.randomRows(17), "");
            add(duckdb, folder, "large", RandomQueriesTest.randomRows(40), "");
        }
    }

    @AfterEach
    void close() {
        optimizing.close();
        plain.close();
    }

    @Test
    void chainsOfJoinsAndSubqueriesAgree() {
        compare(RandomJoins::of);
    }

    @Test
    void nestedRelationsAgree() {
        compare(RandomQuery::of);
    }

    @Test
    void onlyOneOfTheSessionsFiltersScansByJoinKeys() {
        int filtered = 0;
        for (long seed = 0; seed < 30; seed++) {
            String explain = "EXPLAIN " + RandomJoins.of(seed);
            assertThat(run(plain, explain).getFirst()).doesNotContain("join keys");
            filtered += run(optimizing, explain).getFirst().contains("join keys") ? 1 : 0;
        }
        assertThat(filtered).isGreaterThan(10);
    }

    @Test
    void aNamedQueryThatIsReadTwiceIsAggregatedOnce() {
        String totals = "WITH t AS (SELECT f, sum(v) total FROM facts WHERE p > 0 GROUP BY f) ";
        String twice = totals + "SELECT * FROM t WHERE total = (SELECT max(total) FROM t)";
        String unlike = totals + "SELECT * FROM t UNION ALL SELECT f, min(v) FROM facts WHERE p > 0 GROUP BY f";

        assertThat(run(optimizing, "EXPLAIN " + twice).getFirst()).contains("computed once");
        assertThat(run(optimizing, twice)).isNotEmpty().isEqualTo(run(plain, twice));
        assertThat(run(optimizing, unlike)).isEqualTo(run(plain, unlike));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT a.k FROM facts a LEFT JOIN parted b ON a.k = b.f JOIN items c ON a.f = c.k WHERE b.v IS NULL",
                "SELECT a.k FROM facts a JOIN parted b ON a.p = b.p AND a.v = b.p JOIN items c ON b.k = c.k JOIN items d ON a.k = d.k",
                // All sums are 2, but the first batch, which the keys hardly thin, has half of the unwanted group.
                "SELECT q FROM (SELECT g, 1 / (sum(n) - 1) q FROM halves GROUP BY g) JOIN range(1, 500) ON g = id"
            })
    void awkwardCasesAgree(String sql) {
        assertThat(run(optimizing, sql)).isNotEmpty().isEqualTo(run(plain, sql));
    }

    private void compare(LongFunction<String> queries) {
        int withRows = 0;
        for (long seed = 0; seed < QUERIES; seed++) {
            String sql = queries.apply(seed);
            List<String> expected = run(plain, sql);
            assertThat(run(optimizing, sql)).as("seed %d: %s", seed, sql).isEqualTo(expected);
            withRows += expected.size() > 1 ? 1 : 0;
        }
        assertThat(withRows).as("queries that give several rows").isGreaterThan(QUERIES / 3);
    }

    private static List<String> run(Session session, String sql) {
        try {
            return sorted(TextRows.of(session.execute(sql)));
        } catch (RuntimeException failure) {
            throw new AssertionError(sql, failure);
        }
    }

    private void add(Statement duckdb, Path folder, String table, String rows, String options) throws SQLException {
        Path path = folder.resolve(table);
        duckdb.execute("COPY (%s) TO '%s' (FORMAT parquet%s)".formatted(rows, path, options));
        for (Session session : List.of(optimizing, plain)) {
            session.execute("CREATE TEMP VIEW %s USING parquet OPTIONS (path '%s')".formatted(table, path));
        }
    }

    private static String rows(int count, String key) {
        return """
                SELECT CASE WHEN i %% 97 < 96 THEN %2$s END::BIGINT k,
                       CASE WHEN i %% 89 < 88 THEN hash(i, %1$d, 1) %% 1200 END::INT f,
                       (hash(i, %1$d, 2) %% 6)::INT p, 's' || nullif(hash(i, %1$d, 3) %% 900, 0) s,
                       nullif(hash(i, %1$d, 4) %% 6, 5)::BIGINT v
                FROM range(%1$d) t(i)""".formatted(count, key);
    }
}
