package dev.mullion.differential;

import static dev.mullion.differential.RandomQueriesTest.rowsOf;
import static dev.mullion.differential.RandomQueriesTest.sorted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.setting.Settings;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Correlations that Spark refuses or has no recorded answer for, each under several kinds of condition. */
class CorrelatedSubqueriesTest {
    private static final String TABLES = """
            WITH o AS (SELECT * FROM (VALUES (1, 1, 10), (2, 1, 20), (3, 2, NULL), (4, NULL, 30), (5, 3, 10), (6, 4, 5),
                (6, 4, 5), (7, NULL, NULL), (8, 5, 40)) v(id, ok, x)),
            i AS (SELECT * FROM (VALUES (1, 1, 10), (2, 1, 15), (3, 1, 15), (4, 2, NULL), (5, 2, 30), (6, NULL, 30),
                (7, 4, 7), (8, 9, 1), (9, 9, 2), (10, 5, NULL)) v(n, k, y))
            """;
    private static final List<String> CONDITIONS = List.of(
            "k = ok", "k IS NOT DISTINCT FROM ok", "n > ok", "k = ok AND n >= id", "(k = ok OR n = id)", "ok > 1");

    private final Session session = Session.builder()
            .config(Settings.THREADS, "3")
            .config(Settings.BATCH_SIZE, "4")
            .create();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, (SELECT max(y) + x FROM i WHERE ?) FROM o",
                "SELECT id, (SELECT x FROM i WHERE ? LIMIT 1) FROM o",
                "SELECT id FROM o WHERE 10 IN (SELECT x FROM i WHERE ?)",
                "SELECT id, (SELECT max(x + c) FROM (SELECT x, count(*) AS c FROM i WHERE ? GROUP BY x)) FROM o",
                "SELECT id, (SELECT count(b.x) FROM i LEFT JOIN (SELECT x, y AS m FROM i WHERE ?) b ON y = m) FROM o",
                "SELECT id, (SELECT sum(y * x) FROM i WHERE ?) FROM o",
                "SELECT id FROM o WHERE x IN (SELECT y FROM i WHERE ? ORDER BY n LIMIT 1)",
                "SELECT id, (SELECT n FROM i WHERE ? ORDER BY abs(y - x) NULLS LAST, n LIMIT 1 OFFSET 1) FROM o",
                "SELECT id, (SELECT z FROM (SELECT n + 1 AS z FROM i WHERE ? ORDER BY y DESC NULLS LAST, n LIMIT 1)) FROM o",
                "SELECT id, (SELECT max(c) FROM (SELECT count(*) AS c FROM i WHERE ? GROUP BY y > x)) FROM o",
                "SELECT id, (SELECT count(*) * 100 + count(m) FROM i LEFT JOIN (SELECT y AS m FROM i WHERE ?) b ON y = m) FROM o",
                "SELECT id, (SELECT count(*) * 100 + count(m) FROM (SELECT y AS m FROM i WHERE ?) b RIGHT JOIN i ON y = m) FROM o",
                "SELECT id, (SELECT count(*) FROM i a WHERE NOT EXISTS (SELECT 1 FROM i WHERE y = a.y AND ?)) FROM o",
                "SELECT id, (SELECT count(*) FROM i a WHERE a.y NOT IN (SELECT y FROM i WHERE ?)) FROM o",
                "SELECT id, (SELECT sum((SELECT count(*) FROM i WHERE n < a.n AND ?)) FROM i a WHERE a.y >= x) FROM o",
                "SELECT id FROM o WHERE EXISTS (SELECT 1 FROM i a WHERE a.y < x AND a.n > (SELECT min(n) FROM i WHERE ?))",
                "SELECT id, ok, count(*), (SELECT count(*) FROM i WHERE ?) FROM o GROUP BY id, ok",
                "SELECT id, ok, (SELECT count(*) FROM i WHERE ?) FROM o GROUP BY ROLLUP (id, ok)",
                "SELECT id FROM o ORDER BY (SELECT count(*) FROM i WHERE ?), id LIMIT 3"
            })
    void giveTheRowsOfDuckdb(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckdb = connection.createStatement()) {
            for (String condition : CONDITIONS) {
                String sql = query.replace("?", condition);
                assertThat(sorted(TextRows.of(session.execute(TABLES + sql))))
                        .as(sql)
                        .isEqualTo(sorted(rowsOf(duckdb, TABLES + sql)));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT (SELECT max(x) FROM i) FROM o                                   | as the only column of the aggregate max
            SELECT (SELECT count(*) FROM i a FULL JOIN i b ON a.n = b.n + x) FROM o | in or under a FULL JOIN
            SELECT (SELECT count(*) FROM VALUES (x)) FROM o                        | of the outer query in VALUES
            SELECT ok, (SELECT count(*) FROM i WHERE y = x) FROM o GROUP BY ok     | has no single value in a group
            """)
    void whatCannotBeJoinedIsNamed(String query, String message) {
        assertThatThrownBy(() -> session.execute(TABLES + query)).hasMessageContaining(message);
    }

    @Test
    void nestingThatDoublesThePlanAtEachLevelIsRefused() {
        String query = "SELECT x FROM o";
        for (int level = 0; level < 40; level++) {
            query = "SELECT (SELECT max(y) FROM i WHERE y < x) AS x FROM (" + query + ")";
        }
        String sql = TABLES + query;
        assertThatThrownBy(() -> session.execute(sql)).hasMessageContaining("LIMIT_EXCEEDED");
    }
}
