package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The middle of each table is damaged, so a query succeeds only if it does not read that part. */
class SkippingTest {
    private final Session session = Session.builder().create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void skipsRowGroupsByConditionsAndByJoinKeys(@TempDir Path folder) throws SQLException, IOException {
        Path file = folder.resolve("t.parquet");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckdb = connection.createStatement();
                RandomAccessFile bytes = write(duckdb, file);
                ResultSet page = duckdb.executeQuery(
                        "SELECT data_page_offset FROM parquet_metadata('%s') WHERE row_group_id = 1".formatted(file))) {
            assertThat(page.next()).isTrue();
            bytes.seek(page.getLong(1));
            bytes.write(new byte[64]);
        }
        session.execute("CREATE TEMP VIEW t USING parquet OPTIONS (path '%s')".formatted(file));

        assertThat(rows("SELECT k FROM t WHERE k IN (7, 8, 9, 10, 11)")).hasSize(5);
        assertThat(rows("SELECT k FROM t WHERE k = 7 OR k BETWEEN 9 AND 10")).hasSize(3);
        assertThat(rows("SELECT k FROM t JOIN VALUES (7), (6000) v(n) ON k = n"))
                .containsExactly("7", "6000");
        assertThat(rows("SELECT n FROM VALUES (-1), (7) v(n) WHERE NOT EXISTS (SELECT 1 FROM t WHERE k = n)"))
                .containsExactly("-1");
        assertThat(rows("SELECT n, (SELECT count(*) FROM t WHERE k = n) FROM VALUES (-1), (7) v(n) ORDER BY n"))
                .containsExactly("-1|0", "7|1");
        assertThatThrownBy(() -> rows("SELECT k FROM t JOIN VALUES (3000) v(n) ON k = n"))
                .isInstanceOf(MullionException.class)
                .hasMessageContaining("t.parquet");
    }

    @Test
    void skipsPartitionsByAnyConditionAndByJoinKeys(@TempDir Path folder) throws IOException {
        for (String part : List.of("a", "b", "c")) {
            String text = "1\n".repeat(3000) + (part.equals("b") ? "damaged\n" : "");
            Files.writeString(Files.createDirectory(folder.resolve("p=" + part)).resolve("rows.csv"), text);
        }
        session.execute("CREATE TEMP VIEW t (n INT, p STRING) USING csv OPTIONS (path '%s')".formatted(folder));

        assertThat(rows("SELECT sum(n) FROM t WHERE upper(p) <> 'B'")).containsExactly("6000");
        assertThat(rows("SELECT sum(n) FROM t WHERE (p = 'a' AND n > 0) OR (p = 'c' AND n < 0)"))
                .containsExactly("3000");
        assertThat(rows("SELECT sum(n) FROM t JOIN VALUES ('a'), ('c') v(q) ON p = q"))
                .containsExactly("6000");
        assertThatThrownBy(() -> rows("SELECT sum(n) FROM t JOIN VALUES ('b') v(q) ON p = q"))
                .hasMessageContaining("damaged");
    }

    private static RandomAccessFile write(Statement duckdb, Path file) throws SQLException, IOException {
        duckdb.execute("COPY (FROM range(6144) t(k)) TO '%s' (ROW_GROUP_SIZE 2048)".formatted(file));
        return new RandomAccessFile(file.toFile(), "rw");
    }

    private List<String> rows(String sql) {
        return TextRows.joined(session.execute(sql));
    }
}
