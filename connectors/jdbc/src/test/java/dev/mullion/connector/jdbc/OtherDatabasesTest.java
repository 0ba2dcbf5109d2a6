package dev.mullion.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.UUID;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs no server: H2 stands for a database that has no dialect here. */
class OtherDatabasesTest {
    private final Fixture db = new Fixture("jdbc:h2:mem:" + UUID.randomUUID());

    @AfterEach
    void close() throws SQLException {
        db.close();
    }

    @Test
    void whatIsWrittenIsReadBack() throws SQLException {
        DataFrame frame = db.session.sql("""
            SELECT true a, 1Y b, 3 c, 4L d, 0.5F e, 0.1D f, 1.25 g, '窗' h, X'41' i, DATE '1999-12-31' j,
                   TIMESTAMP '2024-03-10 02:30:00.000001' k""");
        db.session.range(3).write().jdbc(db.url, "t", db.login);
        frame.write().mode("overwrite").jdbc(db.url, "t", db.login);
        assertThat(db.rows(db.read("t").where("c = 3 AND h = '窗'"))).isEqualTo(db.rows(frame));
        assertThat(db.remoteTables()).containsExactly("T");
    }

    @Test
    void aDecimalWithAFloatingPointKeepsItsFraction() {
        db.remote("CREATE TABLE t (n DECFLOAT)", "INSERT INTO t VALUES (1.25)");
        assertThat(db.rows(db.read("t").selectExpr("double(n)"))).containsExactly("1.25");
    }

    @Test
    void upsertsAndLookupsNeedOnlyStandardSql() {
        db.remote("CREATE TABLE t (k INT PRIMARY KEY, v VARCHAR(9))", "INSERT INTO t VALUES (1, 'old'), (2, 'kept')");
        db.declare("t", "k INT, v STRING, PRIMARY KEY (k) NOT ENFORCED");
        db.sql("INSERT INTO t VALUES (1, 'new'), (3, 'first'), (3, 'last')");
        sequence();
        assertThat(db.sql("SELECT v FROM s LEFT JOIN t FOR SYSTEM_TIME AS OF s.proctime ON id = k"))
                .containsExactly("new", "kept", "last", "null");
        db.read("t").createOrReplaceTempView("frame");
        assertThat(db.session
                        .sql("SELECT v FROM s JOIN frame FOR SYSTEM_TIME AS OF s.proctime ON id = k")
                        .count())
                .isEqualTo(3);
    }

    private void sequence() {
        db.sql("SET 'execution.runtime-mode' = 'streaming'", """
            CREATE TABLE s (id INT, ts TIMESTAMP(3), proctime AS PROCTIME(), WATERMARK FOR ts AS ts) WITH (
              'connector' = 'datagen', 'fields.id.kind' = 'sequence', 'fields.id.start' = '1', 'fields.id.end' = '4')""");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "s JOIN t FOR SYSTEM_TIME AS OF s.ts ON id = k; only supported with a processing time",
                "s RIGHT JOIN t FOR SYSTEM_TIME AS OF s.proctime ON id = k; INNER or LEFT",
                "s JOIN t FOR SYSTEM_TIME AS OF s.proctime ON id < k; needs an equality",
                "s JOIN t FOR SYSTEM_TIME AS OF s.proctime ON id = k + 1; needs an equality",
                "s JOIN s FOR SYSTEM_TIME AS OF s.proctime d ON s.id = d.id; in a database's table",
                "(SELECT max(id) id FROM s) JOIN t FOR SYSTEM_TIME AS OF PROCTIME() ON id = k; updat",
                "(SELECT /*+ LOOKUP('table' = 't', 'retry-predicate' = 'lookup_miss') */ * FROM s); retry-predicate",
                "t FOR SYSTEM_TIME AS OF '2024-01-01'; Time travel"
            })
    void aLookupThatCannotRunSaysWhy(String from, String reason) {
        db.remote("CREATE TABLE t (k INT)");
        db.declare("t", "k INT");
        sequence();
        assertThatThrownBy(() -> db.sql("SELECT * FROM " + from))
                .isInstanceOfSatisfying(
                        MullionException.class,
                        error -> assertThat(error.reason()).contains(reason));
    }

    @Test
    void aDriverIsFoundAmongTheSessionsJars(@TempDir Path classes) throws IOException {
        Path source = Files.writeString(classes.resolve("Own.java"), """
            public class Own extends org.h2.Driver {
                public boolean acceptsURL(String url) { return url.startsWith("jdbc:own:"); }
                public java.sql.Connection connect(String url, java.util.Properties login) throws java.sql.SQLException {
                    return super.connect(url.replace(":own:", ":h2:"), login);
                }
            }""");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
                .isZero();
        Files.writeString(
                Files.createDirectories(classes.resolve("META-INF/services")).resolve("java.sql.Driver"), "Own");
        db.remote("CREATE TABLE t AS SELECT 7");
        String url = db.url.replace(":h2:", ":own:");
        assertThatThrownBy(() -> db.session.read().jdbc(url, "t", db.login)).hasMessageContaining("--jars");
        db.session.conf().set("spark.jars", classes.toString());
        assertThat(db.rows(db.session.read().jdbc(url, "t", db.login))).containsExactly("7");
    }

    @Test
    void wrongOptionsAreNamed() throws SQLException {
        db.remote("CREATE TABLE t (k INT, v VARCHAR(9))");
        assertThatThrownBy(() -> db.view("t", "query 'SELECT 1'")).hasMessageContaining("'dbtable' or 'query'");
        assertThatThrownBy(() -> db.view("t", "partitionColumn 'k'")).hasMessageContaining("numPartitions");
        assertThatThrownBy(() -> db.view("t", "partitionColumn 'k', lowerBound 'x', upperBound 1, numPartitions 2"))
                .hasMessageContaining("not 'x'");
        assertThatThrownBy(() -> db.view("t", "driver 'no.Such'")).hasMessageContainingAll("no.Such", "--jars");
        assertThatThrownBy(() -> db.declare("t", "k INT", "'usernam' = 'x'"))
                .hasMessageContaining("Closest names: username");
        assertThatThrownBy(() -> db.session
                        .range(1)
                        .write()
                        .option("createTableColumnTypes", "id INT); DROP TABLE t; --")
                        .jdbc(db.url, "u", db.login))
                .isInstanceOf(MullionException.class);
        assertThat(db.remoteTables()).containsExactly("T");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TEMP VIEW v USING jdbc OPTIONS (url 'jdbc:none:x;password=hunter2', dbtable 't')",
                "CREATE TEMP VIEW v USING jdbc OPTIONS (url 'jdbc:none:thin:me/hunter2@x', dbtable 't')",
                "CREATE TEMP VIEW v USING jdbc OPTIONS (url 'none://me:hunter2@x', dbtable 't')",
                "CREATE TEMP VIEW v USING jdbc OPTIONS (password \"hunter2\" url 'x')",
                "CREATE TEMP VIEW v USING jdbc OPTIONS (password hunter2)",
                "CREATE TABLE t (k INT) WITH ('connector' = 'jdbc', 'password' = 'hunter2', 'uri' = 'x')",
                "CREATE TABLE t (k INT) WITH ('connector' = 'jdbc', 'pasword' = 'hunter2')",
                "CREATE TABLE t (k INT) WITH ('password' 'hunter2')",
                "CREATE TABLE t (k INT) WITH ('password' = 'hunter2'",
                "CREATE TABLE t (k INT) WITH ('password' = 'hunter2"
            })
    void anErrorThatQuotesAStatementHidesItsPassword(String statement) {
        assertThatThrownBy(() -> db.sql(statement))
                .isInstanceOf(MullionException.class)
                .hasMessageNotContaining("hunter2");
    }
}
