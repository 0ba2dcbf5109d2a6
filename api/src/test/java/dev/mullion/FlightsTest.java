package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Three million real flights, joined to their airports. Every row of each answer is compared with DuckDB's. */
class FlightsTest {
    private static final Path DATA =
            Path.of("../../shared/data").toAbsolutePath().normalize();

    /** Rows in any order: how many, and the sum of a 64-bit hash of each. */
    private static final class Digest {
        private long rows;
        private long sum;

        void add(List<String> row) {
            long hash = 0;
            for (char next : row.toString().toCharArray()) {
                hash = (hash + next) * 0x9E3779B97F4A7C15L;
                hash ^= hash >>> 29;
            }
            rows++;
            sum += hash;
        }
    }

    @BeforeEach
    void needsTheData() {
        assumeTrue(Files.exists(DATA.resolve("flights-3m.parquet")), "There is no flight data in " + DATA);
    }

    @Test
    void dailyWindowPerState() throws SQLException {
        assertSameRows("""
                SELECT state, window.start, window.end, count(*), sum(delay), max(distance)
                FROM departures GROUP BY state, window(date, '1 day')
                """, """
                SELECT state, day::TIMESTAMP, day + INTERVAL 1 DAY, count(*), sum(delay), max(distance)
                FROM (SELECT *, date::DATE AS day FROM departures) GROUP BY state, day
                """);
    }

    @Test
    void sessionPerAirport() throws SQLException {
        // In Spark an event exactly at a session's end still joins it.
        assertSameRows("""
                SELECT name, origin, session_window.start, session_window.end, count(*), sum(delay)
                FROM departures GROUP BY name, origin, session_window(date, '90 minutes')
                """, """
                WITH marked AS (
                  SELECT *, coalesce(date > lag(date) OVER airport + INTERVAL 90 MINUTE, true)::INT AS opens
                  FROM departures WINDOW airport AS (PARTITION BY origin ORDER BY date)),
                numbered AS (SELECT *, sum(opens) OVER (PARTITION BY origin ORDER BY date) AS session FROM marked)
                SELECT name, origin, min(date), max(date) + INTERVAL 90 MINUTE, count(*), sum(delay)
                FROM numbered GROUP BY name, origin, session
                """);
    }

    @Test
    void twoHourRangeFrame() throws SQLException {
        String query = """
                SELECT state, origin, date, delay, count(*) OVER recent, sum(delay) OVER recent, max(delay) OVER recent
                FROM departures
                WINDOW recent AS (PARTITION BY origin ORDER BY date RANGE BETWEEN INTERVAL 2 HOURS PRECEDING AND CURRENT ROW)
                """;
        assertSameRows(query, query);
    }

    private static void assertSameRows(String mullionQuery, String duckDbQuery) throws SQLException {
        Digest expected = duckDb(duckDbQuery);
        Digest actual = new Digest();
        try (Session session =
                Session.builder().config("spark.sql.session.timeZone", "UTC").create()) {
            session.execute("CREATE TEMP VIEW airports USING csv OPTIONS (path %s, header true)"
                    .formatted(quoted("airports.csv")));
            session.execute(departures("airports"));
            TextRows.forEach(session.execute(mullionQuery), actual::add);
        }
        assertThat(actual.rows).as("rows").isEqualTo(expected.rows).isGreaterThan(5000);
        assertThat(actual.sum).as("checksum").isEqualTo(expected.sum);
    }

    private static Digest duckDb(String query) throws SQLException {
        Digest digest = new Digest();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(departures(quoted("airports.csv")));
            try (ResultSet rows = statement.executeQuery("SELECT COLUMNS(*)::VARCHAR FROM (" + query + ")")) {
                int width = rows.getMetaData().getColumnCount();
                while (rows.next()) {
                    List<String> row = new ArrayList<>();
                    for (int column = 1; column <= width; column++) {
                        row.add(rows.getString(column));
                    }
                    digest.add(row);
                }
            }
        }
        return digest;
    }

    private static String departures(String airports) {
        return "CREATE TEMP VIEW departures AS SELECT f.*, a.name, a.state FROM %s f JOIN %s a ON f.origin = a.iata"
                .formatted(quoted("flights-3m.parquet"), airports);
    }

    private static String quoted(String file) {
        return "'" + DATA.resolve(file).toString().replace("'", "''") + "'";
    }
}
