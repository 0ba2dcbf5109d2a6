package dev.mullion.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.engine.watch.Watchers;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class StatementTest extends DriverTest {
    private static final String ENDLESS_ROWS = "SELECT id FROM range(1000000000000000)";
    private static final String ENDLESS_WORK = "SELECT max(id % 7) FROM range(1000000000000000)";

    @Test
    void aQueryHasRowsAndACommandACount() throws SQLException {
        assertThat(statement.execute("CREATE TABLE t (id BIGINT, part INT) USING parquet PARTITIONED BY (part)"))
                .isFalse();
        assertThat(statement.getUpdateCount()).isZero();
        assertThat(statement.getResultSet()).isNull();
        assertThat(statement.executeUpdate("INSERT INTO t VALUES (1, 1), (2, 2)"))
                .isEqualTo(2);
        assertThat(statement.executeUpdate("INSERT INTO t SELECT id, 3 FROM range(100000) WHERE id % 10 = 0"))
                .isEqualTo(10_000);
        assertThat(statement.executeUpdate("INSERT INTO t SELECT id, 3 FROM range(0)"))
                .isZero();
        assertThat(statement.executeUpdate("CREATE TABLE u AS SELECT DISTINCT part FROM t"))
                .isEqualTo(3);
        assertThat(statement.executeUpdate(
                        "FROM range(5) INSERT INTO u SELECT 7 INSERT INTO t SELECT id, 9 WHERE id > 2"))
                .isEqualTo(7);

        assertThat(statement.execute("SELECT count(*) FROM t")).isTrue();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        ResultSet rows = statement.getResultSet();
        assertThat(lines(rows)).containsExactly("10004");
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(rows.isClosed()).isTrue();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
    }

    @Test
    void countsTheRowsOfSharedQueriesAndOfStreams() throws SQLException {
        statement.execute("CREATE TABLE a (k BIGINT, n BIGINT)");
        statement.execute("CREATE TABLE b (k BIGINT, n BIGINT)");
        String groups = "(SELECT id % 4 AS k, count(*) AS n FROM range(100) GROUP BY 1)";
        assertThat(statement.executeUpdate("FROM " + groups + " INSERT INTO a SELECT * INSERT INTO b SELECT *"))
                .isEqualTo(8);
        statement.execute("CREATE TABLE source (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '5')");
        statement.execute("CREATE TABLE sink (n INT) WITH ('connector' = 'blackhole')");
        statement.execute("SET 'execution.runtime-mode' = 'streaming'");
        assertThat(statement.executeUpdate("INSERT INTO sink SELECT * FROM source"))
                .isEqualTo(5);
        try (Watchers.Watch ignored = Watchers.add(job -> {})) {
            assertThat(statement.executeUpdate("INSERT INTO sink SELECT * FROM source UNION ALL SELECT * FROM source"))
                    .isEqualTo(10);
        }
    }

    @Test
    void theWrongMethodHasNoEffect() throws SQLException {
        assertFails("07005", () -> statement.executeQuery("CREATE TABLE t (id INT)"));
        assertFails("07003", () -> statement.executeUpdate("SELECT 1"));
        assertThat(lines("SHOW TABLES")).isEmpty();
    }

    @Test
    void errorsHaveTheStateAndClassOfTheirCondition() throws SQLException {
        assertThatThrownBy(() -> statement.executeQuery("SELECT nope"))
                .isInstanceOf(SQLSyntaxErrorException.class)
                .hasMessageStartingWith("[UNRESOLVED_COLUMN")
                .hasCauseInstanceOf(MullionException.class);
        assertFails("42601", () -> statement.execute("SELEC 1"));
        assertFails("22012", () -> statement.executeQuery("SELECT 1 / id FROM range(3)"));
        ResultSet rows = statement.executeQuery("SELECT 1 / (id - 100000) FROM range(200000)");
        assertFails("22012", () -> lines(rows));
        assertFails("22012", rows::next);
    }

    @Test
    void rowsComeInOrderAcrossBatches() throws SQLException {
        ResultSet rows = statement.executeQuery("SELECT id FROM range(10000)");
        assertThat(rows.isBeforeFirst()).isTrue();
        assertFails("24000", () -> rows.getInt(1));
        for (int id = 0; id < 10_000; id++) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.isLast()).isEqualTo(id == 9_999);
            assertThat(rows.getInt("ID")).isEqualTo(id).isEqualTo(rows.getRow() - 1);
        }
        assertThat(rows.next()).isFalse();
        assertThat(rows.isAfterLast()).isTrue();
        assertFails("24000", () -> rows.getInt(1));
    }

    @Test
    void maxRowsEndsAQuery() throws SQLException {
        statement.setMaxRows(2);
        assertThat(lines(ENDLESS_ROWS)).containsExactly("0", "1");
        assertThat(lines("SELECT id FROM range(9) ORDER BY id DESC")).containsExactly("8", "7");
        statement.execute("CREATE TABLE ticks (n INT) WITH ('connector' = 'datagen')");
        assertThat(lines("SELECT * FROM ticks")).hasSize(2);
        assertFails("0A000", () -> statement.executeQuery("SELECT n, count(*) FROM ticks GROUP BY n"));
    }

    @Test
    void unreadResultsHoldNoOtherUpAndEndWhenClosed() throws SQLException {
        Session session = connection.unwrap(Session.class);
        List<ResultSet> open = List.of(firstRow(ENDLESS_ROWS), firstRow(ENDLESS_ROWS), firstRow(ENDLESS_ROWS));
        assertThat(lines("SELECT count(*) FROM range(100000)")).containsExactly("100000");
        statement.close();
        assertThat(session.progress()).hasSize(3);
        open.get(0).close();
        assertThat(session.progress()).hasSize(2);
        open.get(1).getStatement().close();
        assertThat(session.progress()).hasSize(1);
        connection.close();
        assertThat(session.progress()).isEmpty();
    }

    @Test
    void aTimeoutStopsAnInsertWithNothingWritten() throws SQLException {
        statement.execute("CREATE TABLE t (n BIGINT)");
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.execute("INSERT INTO t " + ENDLESS_WORK))
                .isInstanceOf(SQLTimeoutException.class);
        assertThat(connection.unwrap(Session.class).progress()).isEmpty();
        statement.setQueryTimeout(0);
        assertThat(lines("SELECT * FROM t")).isEmpty();
    }

    @Test
    void anotherThreadCancels() throws Exception {
        Session session = connection.unwrap(Session.class);
        FutureTask<ResultSet> query = new FutureTask<>(() -> statement.executeQuery(ENDLESS_WORK));
        Thread.ofPlatform().start(query);
        while (session.progress().isEmpty() && !query.isDone()) {
            Thread.sleep(5);
        }
        statement.cancel();
        assertThatThrownBy(query::get).cause().hasFieldOrPropertyWithValue("SQLState", "HY008");

        ResultSet rows = statement.executeQuery(ENDLESS_ROWS);
        assertThat(rows.next()).isTrue();
        statement.cancel();
        assertFails("HY008", rows::next);
        assertThat(lines("SELECT 1")).containsExactly("1");
    }

    @Test
    void valuesThatBecameNullAreAWarning() throws SQLException {
        assertThat(lines("SELECT to_date(s) FROM VALUES ('soon'), ('2024-02-29') AS t(s)"))
                .containsExactly("null", "2024-02-29");
        assertThat((Throwable) statement.getWarnings())
                .hasMessageContaining("NULL: 1")
                .hasMessageContaining("soon");
        statement.clearWarnings();
        assertThat((Throwable) statement.getWarnings()).isNull();
    }

    @Test
    void aBatchStopsAtItsFirstFailure() throws SQLException {
        for (String sql : List.of(
                "CREATE TABLE t (n INT)",
                "INSERT INTO t VALUES (1), (2)",
                "INSERT INTO u VALUES (3)",
                "DROP TABLE t")) {
            statement.addBatch(sql);
        }
        assertThatThrownBy(statement::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        error -> assertThat(error.getUpdateCounts()).containsExactly(0, 2));
        assertThat(statement.executeBatch()).isEmpty();
        assertThat(lines("SELECT * FROM t")).containsExactly("1", "2");
    }

    @Test
    void quotedTextStaysText() throws SQLException {
        String text = "\\' OR `x` -- ";
        ResultSet rows = firstRow(
                "SELECT " + statement.enquoteLiteral(text) + " AS " + statement.enquoteIdentifier(text, false));
        assertThat(rows.getString(text)).isEqualTo(text);
    }

    @Test
    void closesWithItsResultIfAsked() throws SQLException {
        statement.closeOnCompletion();
        statement.executeQuery("SELECT 1");
        ResultSet rows = statement.executeQuery("SELECT 2");
        assertThat(statement.isClosed()).isFalse();
        rows.close();
        assertThat(statement.isClosed()).isTrue();
    }
}
