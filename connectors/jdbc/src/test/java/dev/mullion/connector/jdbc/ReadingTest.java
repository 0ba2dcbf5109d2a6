package dev.mullion.connector.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.columns.error.MullionException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadingTest extends OnEachServer {
    private void numbers(int count) {
        db.session
                .range(count)
                .selectExpr(
                        "id", "DATE '2024-01-01' + CAST(id AS INT) AS day", "timestamp_seconds(1700000000 + id) AS ts")
                .write()
                .jdbc(db.url, "t", db.login);
    }

    /** Random conditions over awkward values give the same rows with and without the database's help. */
    @Test
    void pushedConditionsLoseNoRows() {
        boolean isMaria = server == Server.MARIADB;
        db.remote(
                isMaria ? "SET sql_mode = ''" : "CREATE TYPE mood AS ENUM ('b', 'a')",
                "CREATE TABLE t (id INT, n SMALLINT, d DECIMAL(6, 2), x DOUBLE PRECISION, b BOOLEAN, s VARCHAR(9), c CHAR(3), u UUID, day DATE, "
                        + (isMaria
                                ? "wall DATETIME(6), at TIMESTAMP(6) NULL, e ENUM('a', 'b'), l VARCHAR(9) CHARACTER SET latin1)"
                                : "wall timestamp, at timestamptz, e mood, l text)"));
        List<String> texts = List.of("'a'", "'A'", "'a '", "'b'", "'é'", "''");
        List<String> times = List.of(
                "'2024-03-10 01:59:59.9995'",
                "'2024-03-10 02:30:00'",
                "'2024-03-10 03:10:00'",
                "'2024-03-10 03:30:00'",
                "'2024-11-03 01:30:00'",
                "'2024-11-03 06:30:00'",
                "'2024-06-01 00:00:00'");
        String uuid = "'123e4567-e89b-12d3-a456-426614174000'";
        Map<String, List<String>> stored = new LinkedHashMap<>();
        stored.put("n", List.of("-1", "0", "1", "32767"));
        stored.put("d", List.of("-1.5", "1", "1.01"));
        stored.put("x", List.of("0", "0.1", isMaria ? "1e300" : "'NaN'"));
        stored.put("b", List.of("true", "false", isMaria ? "5" : "true"));
        stored.put("s", texts);
        stored.put("c", texts);
        stored.put("u", List.of(uuid));
        stored.put("day", List.of("'2024-02-29'", "'2024-03-01'", isMaria ? "'0000-00-00'" : "'infinity'"));
        stored.put("wall", times);
        stored.put("at", times);
        stored.put("e", List.of("'a'", "'b'"));
        stored.put("l", texts);
        Random random = new Random(5);
        db.remote(IntStream.range(0, 80)
                .mapToObj(id -> stored.values().stream()
                        .map(values -> random.nextInt(6) == 0 ? "NULL" : values.get(random.nextInt(values.size())))
                        .collect(joining(", ", "(" + id + ", ", ")")))
                .collect(joining(", ", "INSERT INTO t VALUES ", "")));

        Map<String, List<String>> asked = new LinkedHashMap<>(stored);
        asked.put("n", List.of("0", "1", "0.5", "40000", "1L", "1D"));
        asked.put("d", List.of("1", "1.005", "1.01", "-1.5"));
        asked.put("x", List.of("0.1", "-0D", "double('NaN')"));
        asked.put("b", List.of("true", "false"));
        asked.put("u", List.of(uuid, uuid.toUpperCase(Locale.ROOT), "'x'"));
        asked.put("day", List.of("'2024-02-29'", "DATE '2024-03-01'", "'9999-12-31'"));
        asked.put("e", List.of("'a'", "'z'"));
        asked.put("l", List.of("'a'", "'é'", "'窗😀'", "'\\0'"));
        db.sql("SET TIME ZONE 'America/New_York'");
        db.view("t");
        db.read("t").cache().createOrReplaceTempView("whole");
        for (int round = 0; round < 150; round++) {
            String condition = condition(asked, random, round % 3);
            List<String> expected = db.sql("SELECT id FROM whole WHERE " + condition);
            assertThat(db.sql("SELECT id FROM t WHERE " + condition))
                    .as(condition)
                    .isEqualTo(expected);
            assertThat(db.sql("SELECT id FROM t WHERE " + condition + " LIMIT 3"))
                    .as(condition)
                    .isEqualTo(expected.subList(0, Math.min(3, expected.size())));
        }
    }

    private static String condition(Map<String, List<String>> asked, Random random, int depth) {
        if (depth > 0) {
            String both = condition(asked, random, depth - 1)
                    + (random.nextBoolean() ? " AND " : " OR ")
                    + condition(asked, random, depth - 1);
            return (random.nextInt(3) == 0 ? "NOT (" : "(") + both + ")";
        }
        String column = List.copyOf(asked.keySet()).get(random.nextInt(asked.size()));
        Supplier<String> value =
                () -> asked.get(column).get(random.nextInt(asked.get(column).size()));
        List<String> tests = List.of(
                "= V",
                "= V",
                "<> V",
                "< V",
                "<= V",
                "> V",
                ">= V",
                "<=> V",
                "IN (V, W)",
                "NOT IN (V, W)",
                "NOT IN (V, NULL)",
                "IS NULL",
                "IS NOT NULL");
        return column + " "
                + tests.get(random.nextInt(tests.size()))
                        .replace("V", value.get())
                        .replace("W", value.get());
    }

    @Test
    void thePlanShowsWhatTheDatabaseDoes() {
        db.remote(
                "CREATE TABLE t (id INT, name VARCHAR(9), c CHAR(3))",
                "INSERT INTO t VALUES (1, 'a', 'x'), (2, 'A', 'y')");
        db.view("t");
        assertThat(db.plan("SELECT name FROM t WHERE id >= 1 LIMIT 5")).containsPattern("WHERE .id. >= \\? LIMIT 5");
        assertThat(db.plan("SELECT id FROM t WHERE name = 'a' LIMIT 5"))
                .containsPattern("WHERE .name. = ")
                .doesNotContain("LIMIT");
        assertThat(db.plan("SELECT id FROM t WHERE name > 'a'")).doesNotContain("WHERE");
        assertThat(db.sql("SELECT id FROM t WHERE c = 'x'")).containsExactly("1");
        assertThat(db.rows(db.read("t").where("c = 'x'").select("id"))).containsExactly("1");
        db.view("t", "pushDownPredicate 'false'", "pushDownLimit 'false'");
        assertThat(db.plan("SELECT * FROM t WHERE id = 1") + db.plan("SELECT * FROM t LIMIT 1"))
                .doesNotContain("WHERE", "LIMIT");
    }

    @Test
    void rowsStreamAndAnUnfinishedReadEndsAtOnce() {
        String endless = server == Server.MARIADB
                ? "SELECT seq AS id FROM seq_1_to_1000000000000"
                : "SELECT generate_series(1, 1000000000000) AS id";
        DataFrame rows = db.reader()
                .option("query", endless + ";")
                .option("pushDownLimit", false)
                .option("fetchsize", 100)
                .load();
        assertThat(rows.limit(10_000).count()).isEqualTo(10_000);
    }

    @Test
    void partitionsCoverEveryRowOnce() {
        numbers(100);
        db.remote("INSERT INTO t VALUES (NULL, NULL, NULL)");
        DataFrame byId = db.session.read().jdbc(db.url, "t", "ID", 10, 50, 4, db.login);
        assertThat(db.rows(byId.selectExpr("spark_partition_id() p")
                        .groupBy("p")
                        .count()
                        .orderBy("p")))
                .containsExactly("0|21", "1|10", "2|10", "3|60");
        for (List<String> range : List.of(
                List.of("day", "2024-01-10", "2024-01-12"),
                List.of("ts", "2023-11-14 22:13:30", "2023-11-14 22:14:00"),
                List.of("id", "" + Long.MIN_VALUE, "" + Long.MAX_VALUE),
                List.of("id", "5", "5"))) {
            db.view(
                    "t",
                    "partitionColumn '%s', lowerBound '%s', upperBound '%s', numPartitions 7"
                            .formatted(range.toArray()));
            assertThat(db.sql("SELECT count(*), sum(id) FROM t")).containsExactly("101|4950");
        }
        String[] predicates = {"id < 2 OR id = 50", "id > 97"};
        assertThat(db.rows(db.session
                        .read()
                        .jdbc(db.url, "t", predicates, db.login)
                        .where("id > 0")
                        .select("id")))
                .containsExactly("1", "50", "98", "99");
    }

    @Test
    void flinksBoundsAlsoFilter() {
        numbers(100);
        db.declare(
                "t",
                "ID INT, ts TIMESTAMP(3), PRIMARY KEY (ID) NOT ENFORCED",
                "'scan.partition.column' = 'id', 'scan.partition.num' = '3'",
                "'scan.partition.lower-bound' = '10', 'scan.partition.upper-bound' = '19'");
        assertThat(db.sql("SELECT count(*), min(id), max(id) FROM t")).containsExactly("10|10|19");
        String query = "SELECT id FROM t WHERE id < 15 AND ts >= TIMESTAMP_NTZ '2023-11-14 22:13:33'";
        assertThat(db.plan(query)).containsPattern(".id. < \\? AND .ts. >= \\?");
        assertThat(db.sql("SET 'execution.runtime-mode' = 'streaming'", query)).containsExactly("13", "14");
    }

    @Test
    void namesStayNames() throws SQLException {
        db.remote("CREATE TABLE kept (id INT)");
        DataFrame frame = db.session.sql("SELECT 1 AS `select`, 'x\\' OR 1=1 --' AS `a\"b``c?`");
        for (String table : List.of("order", "my table", "x; DROP TABLE kept; --", "\"Mixed.Case (1)\"", "a`b\"c")) {
            frame.write().jdbc(db.url, table, db.login);
            frame.write().mode("overwrite").jdbc(db.url, table, db.login);
            assertThat(db.rows(db.read(table).where("`a\"b``c?` = 'x\\' OR 1=1 --'")))
                    .containsExactly("1|x' OR 1=1 --");
        }
        assertThat(db.remoteTables()).hasSize(6).contains("kept", "Mixed.Case (1)");
    }

    @Test
    void aTableMayBeAQuery() {
        numbers(3);
        assertThat(db.rows(db.read("(SELECT id + 1 AS n FROM t) q").where("n > 1")))
                .containsExactly("2", "3");
        assertThat(db.rows(db.reader()
                        .option("prepareQuery", "WITH w AS (SELECT max(id) AS m FROM t)")
                        .option("query", "SELECT m FROM w -- the largest")
                        .option("sessionInitStatement", "DELETE FROM t WHERE id = 2")
                        .load()))
                .containsExactly("1");
    }

    @Test
    void passwordsWorkInTheUrlAndAreNeverShown() {
        numbers(1);
        String secret = Server.PASSWORD;
        for (String url :
                List.of(db.url + "?user=tester&password=" + secret, db.url.replace("//", "//tester:" + secret + "@"))) {
            db.sql("CREATE OR REPLACE TEMP VIEW v USING jdbc OPTIONS (url '" + url + "', dbtable 't')");
            assertThat(db.sql("SELECT id FROM v")).containsExactly("0");
            assertThat(db.plan("SELECT id FROM v") + db.plan("INSERT INTO v SELECT * FROM v"))
                    .contains(db.url)
                    .doesNotContain(secret);
            for (String wrong : List.of(
                    url.replace(secret, secret + "x"),
                    url.replace("/d", "/x/"),
                    url.replace(":", ":x").replace("jdbc:x", "jdbc:"))) {
                assertThatThrownBy(() -> db.session.read().jdbc(wrong, "t", new Properties()))
                        .isInstanceOf(MullionException.class)
                        .hasMessageNotContaining(secret)
                        .hasNoCause();
            }
        }
        assertThatThrownBy(() -> db.read("missing")).hasMessageContainingAll("Cannot read missing", db.url);
    }
}
