package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeclaredTablesTest {
    private final Session session = Session.builder()
            .config("table.local-time-zone", "Asia/Tokyo")
            .config("parallelism.default", "3")
            .create();
    private final Path folder;

    DeclaredTablesTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "streaming"})
    void computedColumnsKeepTheirPlacesAndPrecisionIsApplied(String mode) throws IOException {
        session.execute("SET 'execution.runtime-mode' = '" + mode + "'");
        Files.writeString(folder.resolve("t"), "1500,2024-01-01 10:00:00.987654,a\n");
        declare("t", """
                at AS TO_TIMESTAMP_LTZ(millis, 3), millis BIGINT NOT NULL, ts TIMESTAMP(1), s VARCHAR COMMENT 'c',
                wall AS CAST(ts AS TIMESTAMP), WATERMARK FOR at AS at - INTERVAL '0.5' SECOND""");
        assertThat(rows("SELECT *, typeof(at), typeof(ts), typeof(wall) FROM t"))
                .containsExactly("1970-01-01 09:00:01.5|1500|2024-01-01 10:00:00.9|a|2024-01-01 10:00:00.9"
                        + "|timestamp|timestamp_ntz|timestamp_ntz");
    }

    @Test
    void tablesLastUntilTheyAreDroppedOrTheSessionIsReset() {
        declare("t", "a INT");
        declare("u", "a INT");
        session.execute("CREATE TABLE IF NOT EXISTS T (b INT) WITH (type = 'print')");
        assertThatThrownBy(() -> declare("T", "b INT")).hasMessageContaining("TABLE_OR_VIEW_ALREADY_EXISTS");
        assertThatThrownBy(() -> session.execute("DROP VIEW t")).hasMessageContaining("a table, not a view");
        assertThat(rows("DESCRIBE t")).containsExactly("a|int|null");
        session.execute("DROP TEMPORARY TABLE t");
        session.execute("DROP TABLE IF EXISTS t");
        assertThat(rows("SHOW TABLES")).containsExactly("|u|true");
        session.execute("RESET SESSION");
        assertThat(rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void describeShowsWhatWasDeclared() {
        declare(
                "t",
                "id INT PRIMARY KEY NOT ENFORCED COMMENT 'c', ts AS now(), WATERMARK w FOR ts AS withOffset(ts, 5)");
        assertThat(rows("DESCRIBE t"))
                .containsExactly(
                        "id|int|c",
                        "ts|timestamp|null",
                        "# Computed|ts AS now()|null",
                        "# Watermark|ts AS withOffset(ts, 5)|null",
                        "# Primary key|id|null");
    }

    @Test
    void aTableCanBeDeclaredWithoutItsConnectorButNotUsed() {
        session.execute("CREATE TABLE k (a VARCHAR) WITH (type = 'kafka', properties.group.id = 'g')");
        assertThatThrownBy(() -> session.execute("SELECT * FROM k"))
                .hasMessageContaining("no such connector is installed");
        assertThatThrownBy(() -> session.execute("INSERT INTO k VALUES ('a')"))
                .hasMessageContaining("no such connector is installed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            a INT, b AS c + 1                                     | type = 'print'            | c            | no column named c
            a INT, b AS a, c AS b + 1                             | type = 'print'            | b            | no column named b
            a INT, b AS sum(a)                                    | type = 'print'            | sum(a)       | a computed column
            a INT, b AS (SELECT 1)                                | type = 'print'            | (SELECT 1)   | a computed column
            a INT, A STRING                                       | type = 'print'            | A            | two columns
            a INT, WATERMARK FOR a AS a                           | type = 'print'            | a            | must be a TIMESTAMP
            t TIMESTAMP, WATERMARK FOR t AS 5                     | type = 'print'            | 5            | must be a TIMESTAMP
            t TIMESTAMP, WATERMARK FOR t AS withOffset(t)         | type = 'print'            | withOffset(t) | a delay
            t TIMESTAMP(9)                                        | type = 'print'            | TIMESTAMP(9) | from 0 to 6
            t ARRAY<TIMESTAMP(3)>                                 | type = 'print'            | TIMESTAMP(3) | only for a cast
            a INT, PRIMARY KEY (b) NOT ENFORCED                   | type = 'print'            | b            | no column named b
            a INT, PRIMARY KEY (a)                                | type = 'print'            | PRIMARY KEY  | NOT ENFORCED
            a INT METADATA                                        | type = 'print'            | a            | no metadata 'a'
            a INT                                                 | type = 'print', 'x' = '1' | 'x' = '1'    | no option 'x'
            a INT                                                 | type = 'a', connector = 'b' | connector = 'b' | twice
            a INT                                                 | path = 'x'                | WITH         | name a connector
            """)
    void aMistakeInADefinitionIsReportedWithItsPlace(String columns, String options, String marked, String says) {
        String sql = "CREATE TABLE t (" + columns + ") WITH (" + options + ")";
        MullionException error = catchThrowableOfType(MullionException.class, () -> session.execute(sql));
        Position position = Objects.requireNonNull(error.position());
        assertThat(error).hasMessageContaining(says);
        assertThat(sql.substring(position.start(), position.end())).isEqualTo(marked);
    }

    @Test
    void aNullInANotNullColumnIsRefused() throws IOException {
        Files.writeString(folder.resolve("t"), "1,a\n,b\n");
        declare("t", "id INT NOT NULL, s STRING");
        declare("u", "id INT NOT NULL");
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContaining("NOT NULL");
        assertThatThrownBy(() -> session.execute("INSERT INTO u VALUES (1), (NULL)"))
                .hasMessageContaining("no value for u.id");
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "streaming"})
    void insertMatchesByPositionWidensAndSkipsComputedColumns(String mode) {
        session.execute("SET 'execution.runtime-mode' = '" + mode + "'");
        declare("t", "n BIGINT, twice AS n * 2, d DECIMAL(5, 1), ts TIMESTAMP(0)");
        session.execute("INSERT INTO t VALUES (1, 2.26, TIMESTAMP '2024-01-01 10:00:00.9')");
        session.execute("INSERT INTO t (d, n) SELECT 7, id + 5 FROM range(1)");
        assertThat(rows("SELECT * FROM t ORDER BY n")).containsExactly("1|2|2.3|2024-01-01 10:00:00", "5|10|7.0|null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            t VALUES (1)               | NOT_ENOUGH_DATA_COLUMNS
            t VALUES (1, 'a', 2)       | TOO_MANY_DATA_COLUMNS
            t VALUES (1L, 'a')         | CANNOT_SAFELY_CAST
            t VALUES ('1', 'a')        | CANNOT_SAFELY_CAST
            t VALUES (1, 2)            | CANNOT_SAFELY_CAST
            t (s) VALUES ('a')         | leaves out n
            t (n, n) VALUES (1, 2)     | listed twice
            t (n, c) VALUES (1, 2)     | stores no column named c
            v VALUES (1)               | is a view
            w VALUES (1)               | no table named w
            """)
    void anInsertThatDoesNotFitIsRefused(String insert, String says) {
        declare("t", "n INT NOT NULL, s STRING, c AS n + 1");
        session.execute("CREATE TEMP VIEW v AS SELECT 1 AS n");
        assertThatThrownBy(() -> session.execute("INSERT INTO " + insert)).hasMessageContaining(says);
    }

    @ParameterizedTest
    @ValueSource(strings = {"EXECUTE STATEMENT SET BEGIN", "BEGIN STATEMENT SET;"})
    void aStatementSetWritesAllItsTablesAndExplainWritesNone(String opening) {
        declare("t", "n BIGINT");
        declare("u", "n BIGINT");
        String set = opening
                + " INSERT INTO t VALUES (1); INSERT INTO u SELECT * FROM range(2); INSERT INTO t SELECT 3; END";
        assertThat(rows("EXPLAIN " + set).getFirst().lines())
                .filteredOn(line -> line.startsWith("Insert into"))
                .hasSize(3);
        assertThat(folder).isEmptyDirectory();
        session.execute(set);
        assertThat(rows("SELECT * FROM t")).containsExactlyInAnyOrder("1", "3");
        assertThat(rows("SELECT * FROM u")).containsExactlyInAnyOrder("0", "1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            FLOOR(TIMESTAMP '2024-02-29 13:45:30.5' TO HOUR)      | 2024-02-29 13:00:00
            CEIL(TIMESTAMP '2024-02-29 13:45:30.5' TO SECOND)     | 2024-02-29 13:45:31
            CEIL(TIMESTAMP '2024-02-29 13:00:00' TO HOUR)         | 2024-02-29 13:00:00
            FLOOR(TIMESTAMP '2024-02-29 03:00:00' TO DAY)         | 2024-02-29 00:00:00
            CEILING(TIMESTAMP_NTZ '1969-12-31 00:00:01' TO DAY)   | 1970-01-01 00:00:00
            CEIL(TIMESTAMP '2024-04-01 00:00:01' TO QUARTER)      | 2024-07-01 00:00:00
            FLOOR(DATE '2024-02-29' TO WEEK)                      | 2024-02-25
            CEIL(DATE '2024-02-29' TO WEEK)                       | 2024-03-03
            CEIL(DATE '2024-02-29' TO DAY)                        | 2024-02-29
            CEIL(DATE '2024-02-29' TO YEAR)                       | 2025-01-01
            TO_TIMESTAMP_LTZ(-1, 3)                               | 1970-01-01 08:59:59.999
            TO_TIMESTAMP_LTZ(60, 0)                               | 1970-01-01 09:01:00
            TO_TIMESTAMP_LTZ(1.25D, 0)                            | 1970-01-01 09:00:01.25
            TO_TIMESTAMP_LTZ(NULL, 3)                             | null
            CAST('1969-12-31 23:59:59.9999' AS TIMESTAMP(3))      | 1969-12-31 23:59:59.999
            typeof(CAST(NULL AS TIMESTAMP_LTZ(3)))                | timestamp
            DATE '2024-01-01' + INTERVAL '100' DAY(3)             | 2024-04-10
            INTERVAL '1 02:03:04.5' DAY(2) TO SECOND(3)           | INTERVAL '1 02:03:04.5' DAY TO SECOND
            """)
    void flinksScalarForms(String expression, String value) {
        assertThat(rows("SELECT " + expression)).containsExactly(value);
    }

    @Test
    void flinksNamesForSettingsAreOtherSpellings() {
        assertThat(rows("SET mullion.threads")).containsExactly("mullion.threads|3");
        session.execute("SET 'table.local-time-zone' = 'UTC'");
        assertThat(rows("SELECT current_timezone()")).containsExactly("UTC");
        session.execute("RESET 'table.local-time-zone'");
        assertThat(rows("SELECT current_timezone()")).containsExactly("Asia/Tokyo");
        assertThatThrownBy(() -> session.execute("SET 'execution.runtime-mode' = 'stream'"))
                .hasMessageContaining("automatic, batch or streaming");
    }

    private void declare(String name, String columns) {
        session.execute("CREATE TABLE %s (%s) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv')"
                .formatted(name, columns, folder.resolve(name)));
    }

    private List<String> rows(String sql) {
        return TextRows.joined(session.execute(sql));
    }
}
