package dev.mullion.connector.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mullion.DataFrame;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Where a server or its driver has a limit, or a rule of its own. */
@Timeout(120)
class ServerLimitsTest extends OnEachServer {
    @Test
    void aBatchOfLargeRowsFitsTheServersPackets() {
        db.session.range(300).selectExpr("repeat('x', 20000) AS s").write().jdbc(db.url, "t", db.login);
        assertThat(db.remote("SELECT count(*), min(length(s)) FROM t")).containsExactly("300|20000");
    }

    @Test
    void aBatchOfWideRowsFitsTheServersParameters() {
        String[] columns =
                IntStream.range(0, 700).mapToObj(index -> "1 AS c" + index).toArray(String[]::new);
        db.session.range(130).selectExpr(columns).write().jdbc(db.url, "t", db.login);
        assertThat(db.remote("SELECT sum(c699) FROM t")).containsExactly("130");
    }

    @Test
    void theLongestListIsSent() {
        db.session.range(2000).write().jdbc(db.url, "t", db.login);
        db.view("t");
        String query = IntStream.range(0, 1000)
                .mapToObj(index -> "" + 3 * index)
                .collect(joining(",", "SELECT count(*) FROM t WHERE id IN (", ")"));
        assertThat(db.plan(query)).contains(" IN (?");
        assertThat(db.sql(query)).containsExactly("667");
    }

    @Test
    void rangesOfTimesDoNotOverlapWhenTheClocksGoBack() {
        db.remote(
                "CREATE TABLE t (at " + (server == Server.MARIADB ? "DATETIME)" : "timestamp)"),
                "INSERT INTO t VALUES ('2024-11-03 01:05:00'), ('2024-11-03 01:25:00'), ('2024-11-03 01:45:00')");
        db.sql("SET TIME ZONE 'America/New_York'");
        db.view(
                "t",
                "partitionColumn 'at', lowerBound '2024-11-03 00:00:00', upperBound '2024-11-03 03:00:00', numPartitions 12");
        assertThat(db.sql("SELECT count(*) FROM t")).containsExactly("3");
    }

    @Test
    void anUnderscoreInANameIsNoWildcard() {
        db.remote(
                "CREATE TABLE a_b (id INT)",
                "CREATE TABLE axb (id INT PRIMARY KEY)",
                "CREATE TABLE child (id INT, FOREIGN KEY (id) REFERENCES axb (id))");
        db.session.range(1).write().mode("overwrite").jdbc(db.url, "a_b", db.login);
        assertThat(db.remote("SELECT * FROM a_b")).containsExactly("0");
    }

    @Test
    void keysThatOnlyTheDatabaseTakesForOneAreUpsertedInTurn() {
        db.remote("CREATE TABLE t (k CHAR(3) PRIMARY KEY, v INT)");
        db.declare("t", "k STRING, v INT, PRIMARY KEY (k) NOT ENFORCED");
        db.sql("INSERT INTO t VALUES ('a', 1), ('a ', 2)");
        assertThat(db.remote("SELECT v FROM t")).containsExactly("2");
    }

    @Test
    void anInterruptEndsAQueryThatGivesNoRowYet() throws Exception {
        boolean isMaria = server == Server.MARIADB;
        db.remote("CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1)");
        DataFrame slow = db.read(
                "(SELECT id FROM t WHERE " + (isMaria ? "sleep(600 * id) = 0) q" : "pg_sleep(600 * id) IS NULL) q"));
        String sleepers = isMaria
                ? "SELECT id FROM information_schema.processlist WHERE db = database() AND state = 'User sleep'"
                : "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
        FutureTask<Long> query = new FutureTask<>(slow::count);
        Thread thread = Thread.ofPlatform().daemon().start(query);
        while (db.remote(sleepers).isEmpty() && !query.isDone()) {
            Thread.sleep(5);
        }

        thread.interrupt();

        assertThatThrownBy(query::get).hasMessageContaining("OPERATION_CANCELED");
        while (!db.remote(sleepers).isEmpty()) {
            Thread.sleep(5);
        }
    }

    @Test
    void anInstantBefore1970IsNotMovedIntoMySqlsRange() {
        assumeTrue(server == Server.MARIADB);
        assertThatThrownBy(() -> db.session
                        .sql("SELECT TIMESTAMP '1969-12-31 23:00:00' AS born")
                        .write()
                        .option("sessionInitStatement", "SET time_zone = '-05:00'")
                        .jdbc(db.url, "t", db.login))
                .hasMessageContainingAll("born", "1969-12-31");
    }

    @Test
    void aValueIsNotCutShortByALaxServer() {
        assumeTrue(server == Server.MARIADB);
        db.remote("CREATE TABLE t (s VARCHAR(2))");
        assertThatThrownBy(() -> db.session
                        .sql("SELECT * FROM VALUES ('ab'), ('abc') AS t(s)")
                        .write()
                        .mode("append")
                        .jdbc(db.url, "t", db.login))
                .hasMessageContaining("too long");
    }

    @Test
    void aRowWithANullFieldIsNotNull() {
        assumeTrue(server == Server.POSTGRESQL);
        db.remote(
                "CREATE TYPE pair AS (a INT, b INT)",
                "CREATE TABLE t (p pair)",
                "INSERT INTO t VALUES ('(1,)'), ('(,)'), (NULL)");
        db.view("t");
        assertThat(db.sql("SELECT * FROM t WHERE p IS NOT NULL")).containsExactly("(1,)", "(,)");
        assertThat(db.sql("SELECT * FROM t WHERE p IS NULL LIMIT 1")).containsExactly("null");
    }

    @Test
    void aNumberMayBeRoundedToThousands() {
        assumeTrue(server == Server.POSTGRESQL);
        db.remote("CREATE TABLE t (n numeric(2, -3))", "INSERT INTO t VALUES (12345)");
        assertThat(db.rows(db.read("t"))).containsExactly("12000");
    }

    @Test
    void aLongNameMeansTheColumnThatPostgresCutsItTo() {
        assumeTrue(server == Server.POSTGRESQL);
        db.session.range(1).toDF("é".repeat(40)).write().jdbc(db.url, "t", db.login);
        assertThat(db.remote("SELECT " + "é".repeat(31) + " FROM t")).containsExactly("0");
    }

    /** The driver changes to another form of values once it has seen a statement five times. */
    @Test
    void aLookupGivesTheSameTextEachTime() throws InterruptedException {
        assumeTrue(server == Server.POSTGRESQL);
        db.remote(
                "CREATE TABLE dim (k text, p point, n numeric, a int[])",
                "INSERT INTO dim VALUES ('a', '(1,2)', 0.00000001, '{1}')");
        db.declare("dim", "k STRING, p STRING, n STRING, a STRING");
        try (LiveStream stream = new LiveStream(
                db, "SELECT p, d.n, a FROM events e JOIN dim FOR SYSTEM_TIME AS OF e.proctime AS d ON e.k = d.k")) {
            for (int time = 0; time < 8; time++) {
                assertThat(stream.ask("a")).isEqualTo("(1,2)|0.00000001|{1}");
            }
        }
    }

    @Test
    void rowsWithoutAKeyAreNotSentAgainAfterACommitWithoutAnAnswer() {
        assumeTrue(server == Server.POSTGRESQL);
        db.remote(
                "CREATE TABLE t (id INT)",
                "CREATE SEQUENCE commits",
                "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS"
                        + " 'BEGIN PERFORM nextval(''commits''), pg_terminate_backend(pg_backend_pid()), pg_sleep(60); END'",
                "CREATE CONSTRAINT TRIGGER c AFTER INSERT ON t INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hang_up()");
        db.declare("t", "id INT");
        LiveStream stream = new LiveStream(db, "INSERT INTO t SELECT n FROM events");
        stream.send("a", 1);

        assertThatThrownBy(stream::close).hasMessageContaining("may have been written");
        assertThat(db.remote("SELECT last_value FROM commits")).containsExactly("1");
    }
}
