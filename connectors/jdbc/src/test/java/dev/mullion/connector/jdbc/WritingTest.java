package dev.mullion.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mullion.DataFrame;
import dev.mullion.DataFrameWriter;
import dev.mullion.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingTest extends OnEachServer {
    private static final String IDS = "SELECT id FROM t ORDER BY id";

    private DataFrameWriter writer(DataFrame frame, String mode) {
        return frame.write().mode(mode).option("batchsize", 100);
    }

    private void write(DataFrame frame, String mode) {
        writer(frame, mode).jdbc(db.url, "t", db.login);
    }

    @Test
    void saveModes() throws SQLException {
        write(db.session.range(0), "error");
        assertThat(db.remote(IDS)).isEmpty();
        write(db.session.range(2), "append");
        write(db.session.range(5), "ignore");
        assertThatThrownBy(() -> write(db.session.range(5), "error")).hasMessageContaining("already exists");
        assertThat(db.remote(IDS)).containsExactly("0", "1");
        write(db.session.sql("SELECT 'x' AS other"), "overwrite");
        assertThat(db.remote("SELECT * FROM t")).containsExactly("x");
        assertThat(db.remoteTables()).containsExactly("t");
    }

    @Test
    void columnsMatchByNameAndTruncateKeepsTheTable() {
        db.remote(
                "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9), n INT DEFAULT 7)",
                "INSERT INTO t VALUES (1, 'a', 1)");
        writer(db.session.sql("SELECT 'b' AS NAME, 1 AS Id"), "overwrite")
                .option("truncate", true)
                .jdbc(db.url, "t", db.login);
        assertThat(db.remote("SELECT * FROM t")).containsExactly("1|b|7");
        assertThatThrownBy(() -> write(db.session.sql("SELECT 1 AS nmae"), "append"))
                .hasMessageContainingAll("nmae", "id, name, n");
    }

    @Test
    void aFailedWriteChangesNothing() throws SQLException {
        DataFrame failing = db.session.range(20_000).selectExpr("if(id < 19999, id + 10, raise_error('late')) AS id");
        assertThatThrownBy(() -> write(failing, "error")).hasMessageContaining("late");
        assertThat(db.remoteTables()).isEmpty();
        db.remote("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
        DataFrame refused = db.session.range(1000).selectExpr("least(id + 10, 1000) AS id");
        for (Runnable attempt : List.<Runnable>of(
                () -> write(failing, "append"),
                () -> write(failing, "overwrite"),
                () -> write(refused, "append"),
                () -> writer(refused, "overwrite").option("truncate", true).jdbc(db.url, "t", db.login),
                () -> writer(refused, "overwrite")
                        .option("createTableOptions", "nonsense")
                        .jdbc(db.url, "t", db.login),
                () -> writer(refused.selectExpr("'long' AS s"), "overwrite")
                        .option("createTableColumnTypes", "s VARCHAR(2)")
                        .jdbc(db.url, "t", db.login))) {
            assertThatThrownBy(attempt::run).hasMessageFindingMatch("late|Cannot write t");
            assertThat(db.remote(IDS)).containsExactly("1");
            assertThat(db.remoteTables()).containsExactly("t");
        }
    }

    @Test
    void aTableCanBeOverwrittenFromItself() {
        write(db.session.range(10_000), "error");
        write(db.read("t").selectExpr("id + 1 AS id"), "overwrite");
        writer(db.read("t").selectExpr("id + 1 AS id"), "overwrite")
                .option("truncate", true)
                .jdbc(db.url, "t", db.login);
        write(db.read("t"), "append");
        assertThat(db.remote("SELECT count(*), min(id) FROM t")).containsExactly("20000|2");
    }

    @Test
    void anOverwriteHarmsNoOtherTable() {
        db.remote(
                "CREATE TABLE t (id INT PRIMARY KEY)",
                "CREATE TABLE child (id INT, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE)",
                "CREATE VIEW v AS SELECT * FROM t",
                "INSERT INTO t VALUES (1)",
                "INSERT INTO child VALUES (1)");
        for (boolean truncate : List.of(true, false)) {
            assertThatThrownBy(() -> writer(db.session.range(1), "overwrite")
                            .option("truncate", truncate)
                            .jdbc(db.url, "t", db.login))
                    .hasMessageContaining("foreign keys of child");
        }
        assertThatThrownBy(() -> writer(db.session.range(1), "overwrite").jdbc(db.url, "v", db.login))
                .hasMessageFindingMatch("is a view|not a table");
        assertThat(db.remote("SELECT * FROM child JOIN v USING (id)")).containsExactly("1");
    }

    @Test
    void aTableWithoutTransactionsIsNotEmptiedInPlace() {
        assumeTrue(server == Server.MARIADB);
        db.remote("CREATE TABLE t (id INT) ENGINE = MyISAM", "INSERT INTO t VALUES (1)");
        assertThatThrownBy(() -> writer(db.session.range(1), "overwrite")
                        .option("truncate", true)
                        .jdbc(db.url, "t", db.login))
                .hasMessageContaining("no transactions");
        assertThat(db.remote(IDS)).containsExactly("1");
    }

    @Test
    void newTablesTakeTheUsersTypes() {
        writer(db.session.sql("SELECT 'a' AS `my name`, 1.5D AS pay"), "error")
                .option("createTableColumnTypes", "`my name` VARCHAR(12), PAY DECIMAL(9, 2)")
                .jdbc(db.url, "t", db.login);
        assertThat(db.rows(db.read("t"))).containsExactly("a|1.50");
        assertThatThrownBy(() -> write(db.session.sql("SELECT repeat('a', 13) AS `my name`"), "append"))
                .hasMessageContaining("too long");
        assertThatThrownBy(() -> write(db.session.sql("SELECT map(1, 2) AS m"), "overwrite"))
                .hasMessageContaining("column m");
    }

    @Test
    void viewsAndCatalogTablesTakeInserts(@TempDir Path warehouse) throws SQLException {
        db.remote("CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(9))");
        db.view("t", "truncate true");
        db.sql("INSERT INTO t VALUES (1, 'a')", "INSERT OVERWRITE t VALUES (2, 'b')");
        assertThatThrownBy(() -> db.sql("INSERT INTO t VALUES (2, 'c')")).hasMessageContaining("uplicate");
        try (Fixture other =
                new Fixture(db.url, Session.builder().config("spark.sql.warehouse.dir", warehouse.toString()))) {
            String options = " USING jdbc OPTIONS (url '%s?password=%s', dbtable '%s', user 'tester', password '%2$s')";
            other.sql(
                    "CREATE TABLE s" + options.formatted(db.url, Server.PASSWORD, "t"),
                    "INSERT INTO s VALUES (3, 'c')");
            assertThat(other.sql("SELECT * FROM s")).containsExactly("2|b", "3|c");
            for (String statement : List.of("DESCRIBE EXTENDED s", "SHOW CREATE TABLE s", "EXPLAIN SELECT * FROM s")) {
                assertThat(other.sql(statement).toString()).contains("jdbc").doesNotContain(Server.PASSWORD);
            }
            other.sql(
                    "CREATE TABLE c" + options.formatted(db.url, Server.PASSWORD, "copy") + " AS SELECT * FROM s",
                    "DROP TABLE s");
        }
        assertThat(db.remote("SELECT id FROM t JOIN copy USING (id) ORDER BY id"))
                .containsExactly("2", "3");
    }
}
