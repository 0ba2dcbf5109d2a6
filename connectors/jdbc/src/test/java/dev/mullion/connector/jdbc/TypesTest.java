package dev.mullion.connector.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("servers")
class TypesTest {
    /** Reads one row, given as triples of a column's type, its value, and the type and the text that it is read as. */
    private static void check(Fixture db, String table) {
        List<String[]> columns = table.lines().map(line -> line.split(" +; +")).toList();
        db.remote(
                IntStream.range(0, columns.size())
                        .mapToObj(index -> "c" + index + " " + columns.get(index)[0])
                        .collect(joining(", ", "CREATE TABLE t (", ")")),
                columns.stream().map(column -> column[1]).collect(joining(", ", "INSERT INTO t VALUES (", ")")),
                columns.stream().map(column -> "NULL").collect(joining(", ", "INSERT INTO t VALUES (", ")")));
        DataFrame frame = db.read("t");
        List<String> rows = db.rows(frame);
        String[] values = rows.getFirst().split("\\|");
        assertThat(IntStream.range(0, columns.size())
                        .mapToObj(index -> columns.get(index)[0] + ": "
                                + frame.schema().types().get(index).simpleName() + " " + values[index]))
                .containsExactlyElementsOf(columns.stream()
                        .map(column -> column[0] + ": " + column[2])
                        .toList());
        assertThat(rows.getLast().split("\\|")).containsOnly("null");
    }

    @Test
    void mariaDbIsMappedAsSparkMapsMySql() throws SQLException {
        try (Fixture db = new Fixture(Server.MARIADB.newDatabase())) {
            db.remote("SET sql_mode = ''", "SET time_zone = '+02:00'");
            check(db, """
                BIT(1)             ; b'1'                         ; boolean true
                BIT(16)            ; 0x4142                       ; binary AB
                TINYINT(1)         ; 5                            ; boolean true
                TINYINT            ; -128                         ; tinyint -128
                TINYINT UNSIGNED   ; 255                          ; smallint 255
                SMALLINT           ; -32768                       ; smallint -32768
                SMALLINT UNSIGNED  ; 65535                        ; int 65535
                MEDIUMINT UNSIGNED ; 16777215                     ; int 16777215
                INT                ; -2147483648                  ; int -2147483648
                INT UNSIGNED       ; 4294967295                   ; bigint 4294967295
                BIGINT             ; -9223372036854775808         ; bigint -9223372036854775808
                BIGINT UNSIGNED    ; 18446744073709551615         ; decimal(20,0) 18446744073709551615
                FLOAT              ; 1234567.5                    ; float 1234567.5
                FLOAT UNSIGNED     ; 1.5                          ; double 1.5
                DOUBLE             ; 0.1                          ; double 0.1
                DECIMAL(5, 2)      ; -123.45                      ; decimal(5,2) -123.45
                DECIMAL(5, 2) UNSIGNED ; 123.45                   ; decimal(5,2) 123.45
                DECIMAL(50, 20)    ; 0.123456785                  ; decimal(38,8) 0.12345679
                CHAR(4)            ; 'ab'                         ; string ab
                VARCHAR(9)         ; '窗口😀'                     ; string 窗口😀
                VARCHAR(9) BINARY  ; 'Ab'                         ; string Ab
                TINYTEXT           ; 'a'                          ; string a
                LONGTEXT           ; 'a'                          ; string a
                JSON               ; '[1]'                        ; string [1]
                ENUM('x', 'y')     ; 'y'                          ; string y
                SET('x', 'y')      ; 'x,y'                        ; string x,y
                UUID               ; '123e4567-e89b-12d3-a456-426614174000' ; string 123e4567-e89b-12d3-a456-426614174000
                INET6              ; '::1'                        ; string ::1
                VARBINARY(4)       ; 'ab'                         ; binary ab
                BLOB               ; 'ab'                         ; binary ab
                DATE               ; '1582-10-10'                 ; date 1582-10-10
                DATE               ; '0000-00-00'                 ; date null
                DATETIME(6)        ; '2024-03-10 02:30:00.000123' ; timestamp 2024-03-10 02:30:00.000123
                DATETIME           ; '0000-00-00 00:00:00'        ; timestamp null
                TIMESTAMP(3) NULL  ; '2024-01-01 12:00:00.5'      ; timestamp 2024-01-01 10:00:00.5
                TIMESTAMP NULL     ; '0000-00-00 00:00:00'        ; timestamp null
                TIME(2)            ; '13:14:15.25'                ; timestamp 1970-01-01 13:14:15.25
                TIME               ; '-25:00:00'                  ; timestamp 1969-12-30 23:00:00
                YEAR               ; 2024                         ; date 2024-01-01""");
        }
    }

    @Test
    void postgresIsMappedAsSparkMapsIt() throws SQLException {
        try (Fixture db = new Fixture(Server.POSTGRESQL.newDatabase())) {
            db.remote("CREATE TYPE mood AS ENUM ('glad')");
            check(db, """
                boolean         ; true                          ; boolean true
                bit             ; B'1'                          ; boolean true
                bit(3)          ; B'101'                        ; binary 101
                smallint        ; -32768                        ; smallint -32768
                integer         ; 7                             ; int 7
                bigint          ; 9223372036854775807           ; bigint 9223372036854775807
                real            ; 1.1                           ; float 1.1
                float8          ; 'NaN'                         ; double NaN
                numeric(20, 3)  ; 1.5                           ; decimal(20,3) 1.500
                numeric         ; 1.5                           ; decimal(38,18) 1.500000000000000000
                money           ; 1234.5                        ; string $1,234.50
                char(3)         ; 'abc'                         ; string abc
                text            ; '窗口😀'                      ; string 窗口😀
                bytea           ; 'ab'                          ; binary ab
                uuid            ; '123e4567-e89b-12d3-a456-426614174000' ; string 123e4567-e89b-12d3-a456-426614174000
                jsonb           ; '{"a":1}'                     ; string {"a": 1}
                inet            ; '10.0.0.1'                    ; string 10.0.0.1
                interval        ; '26 hours'                    ; string 26:00:00
                mood            ; 'glad'                        ; string glad
                date            ; '1582-10-10'                  ; date 1582-10-10
                date            ; 'infinity'                    ; date 9999-12-31
                timestamp       ; '2024-03-10 02:30:00.000123'  ; timestamp 2024-03-10 02:30:00.000123
                timestamp       ; '-infinity'                   ; timestamp 0001-01-01 00:00:00
                timestamptz     ; '2024-01-01 12:00:00+02'      ; timestamp 2024-01-01 10:00:00
                timestamptz     ; 'infinity'                    ; timestamp 9999-12-31 23:59:59.999
                time            ; '13:14:15.25'                 ; timestamp 1970-01-01 13:14:15.25
                timetz          ; '13:00:00+02'                 ; timestamp 1970-01-01 11:00:00
                int[]           ; '{1,NULL}'                    ; array<int> [1, null]
                int[]           ; '{}'                          ; array<int> []
                bool[]          ; '{t,f}'                       ; array<boolean> [true, false]
                text[][]        ; '{{a,b},{"c d",NULL}}'        ; array<array<string>> [[a, b], [c d, null]]
                numeric(4, 1)[] ; '{1.5}'                       ; array<decimal(4,1)> [1.5]
                bytea[]         ; '{ab}'                        ; array<binary> [ab]
                mood[]          ; '{glad}'                      ; array<string> [glad]
                date[]          ; '{2024-02-29}'                ; array<date> [2024-02-29]
                timestamp[]     ; '{"2024-01-01 12:00"}'        ; array<timestamp> [2024-01-01 12:00:00]
                timestamptz[]   ; '{"2024-01-01 12:00+02"}'     ; array<timestamp> [2024-01-01 10:00:00]""");
        }
    }

    @ParameterizedTest
    @EnumSource(Server.class)
    void whatIsWrittenIsReadBackInAnyZone(Server server) throws SQLException {
        try (Fixture db = new Fixture(server.newDatabase())) {
            db.sql("SET TIME ZONE 'America/New_York'");
            DataFrame frame = db.session.sql("""
                SELECT * FROM VALUES
                  (true, 1Y, 2S, 3, 4L, 1.1F, 0.1D, 12345678901234567890.123BD, 'a\\\\b\\'"窗😀', X'00FF41', DATE '1582-10-10',
                   TIMESTAMP '2024-11-03 01:30:00.000001-05:00', TIMESTAMP_NTZ '1500-03-10 02:30:00.999999'),
                  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                AS t(a, b, c, d, e, f, g, h, i, j, k, l, m)""");
            frame.write().jdbc(db.url, "t", db.login);
            DataFrame back = db.reader()
                    .option("dbtable", "t")
                    .option("preferTimestampNTZ", true)
                    .load();
            assertThat(db.rows(back.selectExpr("*", "unix_micros(l)")))
                    .isEqualTo(db.rows(frame.selectExpr("*", "unix_micros(l)")));
            assertThat(back.drop("b").schema()).isEqualTo(frame.drop("b").schema());
            // A time without a zone is in the session's.
            assertThat(db.rows(db.read("t").select("m"))).startsWith("1500-03-10 02:30:00.999999");
        }
    }

    @Test
    void postgresTakesArraysAndStringsForItsOwnTypes() throws SQLException {
        try (Fixture db = new Fixture(Server.POSTGRESQL.newDatabase())) {
            DataFrame arrays = db.session.sql("""
                SELECT array('a"b', 'c\\\\', 'NULL', NULL, '{,}') a, array(array(1), array(2)) b, array(X'41') c,
                       array(TIMESTAMP '2024-01-01 10:00:00') d, array(1.5) e""");
            arrays.write().jdbc(db.url, "arrays", db.login);
            assertThat(db.rows(db.read("arrays"))).isEqualTo(db.rows(arrays));
            db.remote("CREATE TABLE t (j jsonb)");
            db.session.sql("SELECT '{\"a\":1}' j").write().mode("append").jdbc(db.url, "t", db.login);
            assertThat(db.remote("SELECT j->>'a' FROM t")).containsExactly("1");
        }
    }

    @Test
    void aValueThatItsTypeCannotHoldIsAnErrorThatNamesTheColumn() throws SQLException {
        try (Fixture maria = new Fixture(Server.MARIADB.newDatabase());
                Fixture postgres = new Fixture(Server.POSTGRESQL.newDatabase())) {
            maria.remote("CREATE TABLE t (born DATE, n BIGINT)", "INSERT INTO t VALUES ('1990-05-00', 3000000000)");
            assertThatThrownBy(() -> maria.rows(maria.read("t"))).hasMessageContainingAll("born", "1990-05-00");
            maria.view("t", "customSchema 'BORN STRING, n INT'");
            assertThat(maria.sql("SELECT born FROM t")).containsExactly("1990-05-00");
            assertThatThrownBy(() -> maria.sql("SET spark.sql.ansi.enabled = false", "SELECT n FROM t"))
                    .hasMessageContaining("column n of t as INT");

            postgres.remote("CREATE TABLE t (n numeric, a text[])", "INSERT INTO t VALUES (1e25, '{{a}}')");
            postgres.view("t");
            assertThatThrownBy(() -> postgres.sql("SELECT n FROM t")).hasMessageContaining("does not fit");
            assertThatThrownBy(() -> postgres.sql("SELECT a FROM t")).hasMessageContaining("dimensions");
            postgres.view("t", "customSchema 'n DECIMAL(30, 0), a ARRAY<ARRAY<STRING>>'");
            assertThat(postgres.sql("SELECT * FROM t")).containsExactly("10000000000000000000000000|[[a]]");
        }
    }
}
