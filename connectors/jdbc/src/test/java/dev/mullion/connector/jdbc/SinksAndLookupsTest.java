package dev.mullion.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.stream.time.ManualClock;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SinksAndLookupsTest extends OnEachServer {
    private static final String STREAMING = "SET 'execution.runtime-mode' = 'streaming'";
    private static final String LOOKUP =
            "SELECT d.v FROM events e LEFT JOIN dim FOR SYSTEM_TIME AS OF e.proctime AS d ON e.k = d.k";

    /** The table {@code s (id, proctime)}, a stream that ends. */
    private void sequence(int count) {
        db.sql(STREAMING, """
            CREATE TABLE s (id INT, proctime AS PROCTIME()) WITH ('connector' = 'datagen', 'rows-per-second' = '1000000000',
              'fields.id.kind' = 'sequence', 'fields.id.start' = '1', 'fields.id.end' = '%d')""".formatted(count));
    }

    private void dimension(String... options) {
        db.remote("CREATE TABLE dim (k VARCHAR(9) PRIMARY KEY, v INT)", "INSERT INTO dim VALUES ('a', 1), ('b', 2)");
        db.declare("dim", "k STRING, v INT, PRIMARY KEY (k) NOT ENFORCED", options);
    }

    private void endConnections() {
        boolean isMaria = server == Server.MARIADB;
        List<String> others = db.remote(
                isMaria
                        ? "SELECT id FROM information_schema.processlist WHERE db = database() AND id <> connection_id()"
                        : "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'Mullion'");
        assertThat(others).isNotEmpty();
        // One that has just been closed may be listed, and be gone by now.
        String kill = isMaria
                ? "BEGIN NOT ATOMIC DECLARE CONTINUE HANDLER FOR 1094 BEGIN END; KILL %s; END"
                : "SELECT pg_terminate_backend(%s, 60000)";
        others.forEach(id -> db.remote(kill.formatted(id)));
    }

    @Test
    void anEndlessQueryUpsertsAndDeletesWhenItsInputPauses() throws InterruptedException {
        db.remote("CREATE TABLE sums (k VARCHAR(9) PRIMARY KEY, total BIGINT, note VARCHAR(9))");
        db.declare(
                "sums", "k STRING, total BIGINT, PRIMARY KEY (k) NOT ENFORCED", "'sink.buffer-flush.interval' = '1 h'");
        try (LiveStream stream =
                new LiveStream(db, "INSERT INTO sums SELECT k, sum(n) FROM events GROUP BY k HAVING sum(n) < 10")) {
            stream.send("a", 1);
            stream.await(() -> db.remote("SELECT * FROM sums").equals(List.of("a|1|null")));
            db.remote("UPDATE sums SET note = 'mine'");
            endConnections();
            stream.send("a", 2);
            stream.await(() -> db.remote("SELECT * FROM sums").equals(List.of("a|3|mine")));
            stream.send("a", 20);
            stream.await(() -> db.remote("SELECT * FROM sums").isEmpty());
            stream.send("b", 4);
        }
        assertThat(db.remote("SELECT k, total FROM sums")).containsExactly("b|4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id % 7, count(*) FROM s GROUP BY id % 7",
                "SELECT n, count(*) FROM (SELECT count(*) AS n FROM s GROUP BY id % 70) GROUP BY n",
                "SELECT r, id FROM (SELECT id, row_number() OVER (ORDER BY id * 37 % 503 DESC) AS r FROM s) WHERE r <= 5",
                // Each key passes through many groups before it has only one.
                "SELECT count(*), g FROM (SELECT CAST(sqrt(id) AS INT) AS g FROM s WHERE id < 484) GROUP BY g"
            })
    void theTableEndsAsTheBatchResultHoweverOftenItIsWritten(String query) {
        sequence(500);
        db.remote("CREATE TABLE t (k BIGINT PRIMARY KEY, v BIGINT)");
        db.declare("t", "k BIGINT, v BIGINT, PRIMARY KEY (k) NOT ENFORCED");
        db.sql("SET mullion.batch.size = 3", "INSERT INTO t " + query, "INSERT INTO t " + query);
        assertThat(db.remote("SELECT * FROM t"))
                .containsExactlyInAnyOrderElementsOf(db.sql("SET 'execution.runtime-mode' = 'batch'", query));
    }

    @Test
    void withoutAKeyRowsAreAppendedAndABatchJobIsOneTransaction() {
        sequence(40_000);
        db.remote("CREATE TABLE t (id INT CHECK (id < 40000))");
        db.declare("t", "id INT");
        assertThatThrownBy(() -> db.sql("INSERT INTO t SELECT max(id) FROM s")).hasMessageContaining("PRIMARY KEY");
        assertThatThrownBy(() -> db.sql("SET 'execution.runtime-mode' = 'batch'", "INSERT INTO t SELECT id FROM s"))
                .hasMessageContaining("Cannot write t");
        db.sql("INSERT INTO t VALUES (1), (1)");
        assertThat(db.remote("SELECT * FROM t")).containsExactly("1", "1");
    }

    @Test
    void aLookupSeesTheTableAsItIsNow() throws InterruptedException {
        dimension();
        try (LiveStream stream = new LiveStream(db, LOOKUP)) {
            assertThat(List.of(stream.ask("a"), stream.ask("A"), stream.ask("c\0"), stream.ask(null)))
                    .containsExactly("1", "null", "null", "null");
            db.remote("UPDATE dim SET v = 5", "INSERT INTO dim VALUES ('c', 3)");
            assertThat(stream.ask("a")).isEqualTo("5");
            endConnections();
            assertThat(stream.ask("c")).isEqualTo("3");
        }
    }

    @Test
    void theCacheKeepsRowsUntilTheyExpireOrArePushedOut() throws SQLException, InterruptedException {
        ManualClock clock = new ManualClock();
        db.close();
        db = new Fixture(db.url, Session.builder().clock(clock));
        dimension(
                "'lookup.cache' = 'PARTIAL', 'lookup.partial-cache.max-rows' = '2', 'lookup.partial-cache.expire-after-write' = '1 min'");
        try (LiveStream stream = new LiveStream(db, LOOKUP)) {
            assertThat(List.of(stream.ask("a"), stream.ask("c"))).containsExactly("1", "null");
            db.remote("UPDATE dim SET v = v + 10", "INSERT INTO dim VALUES ('c', 3)");
            assertThat(List.of(stream.ask("c"), stream.ask("a"), stream.ask("b"), stream.ask("a"), stream.ask("c")))
                    .containsExactly("null", "1", "12", "1", "3");
            clock.advance(Duration.ofMinutes(1));
            assertThat(stream.ask("a")).isEqualTo("11");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JOIN dim AS_OF d ON s.id = d.id",
                "LEFT JOIN dim AS_OF AS d ON s.id % 900 = d.g AND d.id > s.id AND d.name <> 'N7'",
                "LEFT JOIN dim AS_OF d ON d.name = concat(if(s.id % 2 = 0, 'n', 'N'), s.id % 700)",
                "JOIN dim AS_OF d ON CAST(s.id AS BIGINT) = d.id AND d.g = s.id % 900 WHERE d.id < 1000",
                "JOIN dim AS_OF d ON d.id = 5",
                "JOIN dim AS_OF d USING (id)",
                "JOIN dim AS_OF e ON s.id = e.id LEFT JOIN dim AS_OF d ON d.id = e.g"
            })
    void aLookupJoinGivesWhatAJoinGives(String join) {
        db.session
                .range(0, 2000, 1)
                .selectExpr(
                        "CAST(id AS INT) AS id",
                        "CAST(id % 900 AS INT) AS g",
                        "concat(if(id % 3 = 0, 'n', 'N'), id % 700) AS name")
                .where("id % 4 <> 0")
                .write()
                .jdbc(db.url, "dim", db.login);
        db.declare(
                "dim",
                "id INT NOT NULL, g INT, name STRING, twice AS 2 * g",
                "'lookup.cache.max-rows' = '100', 'lookup.cache.ttl' = '1 h'");
        sequence(1500);
        String query = "SELECT s.id, d.name, d.twice FROM s " + join;
        String lookup = query.replace("AS_OF", "FOR SYSTEM_TIME AS OF s.proctime");
        assertThat(db.plan(lookup)).contains("by key");
        List<String> streamed = db.sql(lookup).stream().sorted().toList();
        db.sql("SET 'execution.runtime-mode' = 'batch'");
        assertThat(streamed)
                .isNotEmpty()
                .isEqualTo(db.sql(query.replace("AS_OF", "")).stream().sorted().toList());
        assertThat(db.sql(lookup)).hasSameSizeAs(streamed);
    }
}
