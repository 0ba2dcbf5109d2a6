package dev.mullion.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.setting.Settings;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomQueriesTest {
    /** {@code -Dmullion.queries=20000} searches further. */
    private static final int QUERIES = Integer.getInteger("mullion.queries", 400);

    private static final Map<String, Integer> TABLES = Map.of("small", 6, "medium", 17, "large", 40);

    @ParameterizedTest
    @CsvSource({"1, 4096, 0", "3, 5, 1000000"})
    void giveTheRowsOfDuckdb(String threads, String batchSize, long firstSeed, @TempDir Path folder)
            throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckdb = connection.createStatement();
                Session session = Session.builder()
                        .config(Settings.THREADS, threads)
                        .config(Settings.BATCH_SIZE, batchSize)
                        .create()) {
            for (Map.Entry<String, Integer> table : TABLES.entrySet()) {
                Path file = folder.resolve(table.getKey() + ".parquet");
                duckdb.execute("CREATE TABLE %s AS %s".formatted(table.getKey(), randomRows(table.getValue())));
                duckdb.execute("COPY %s TO '%s'".formatted(table.getKey(), file));
                session.execute(
                        "CREATE TEMP VIEW %s USING parquet OPTIONS (path '%s')".formatted(table.getKey(), file));
            }
            int withRows = 0;
            for (long seed = firstSeed; seed < firstSeed + QUERIES; seed++) {
                String sql = RandomQuery.of(seed);
                List<String> expected = sorted(rowsOf(duckdb, sql));
                List<List<String>> actual = new ArrayList<>();
                assertThatCode(() -> actual.addAll(TextRows.of(session.execute(sql))))
                        .as("seed %d: %s", seed, sql)
                        .doesNotThrowAnyException();
                assertThat(sorted(actual)).as("seed %d: %s", seed, sql).isEqualTo(expected);
                withRows += expected.size() > 1 ? 1 : 0;
            }
            assertThat(withRows).as("queries that give several rows").isGreaterThan(QUERIES / 3);
        }
    }

    static String randomRows(int count) {
        return """
                SELECT nullif(hash(i, %1$d, 1) %% 6, 5)::BIGINT a, nullif(hash(i, %1$d, 2) %% 5, 4)::INT b,
                       nullif(hash(i, %1$d, 3) %% 9, 8)::BIGINT c, ['x', 'y', '', NULL][1 + (hash(i, %1$d, 4) %% 4)::INT] s
                FROM range(%1$d) t(i)""".formatted(count);
    }

    static List<List<String>> rowsOf(Statement duckdb, String sql) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (ResultSet result = duckdb.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= width; column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    static List<String> sorted(List<List<String>> rows) {
        return rows.stream().map(List::toString).sorted().toList();
    }
}
