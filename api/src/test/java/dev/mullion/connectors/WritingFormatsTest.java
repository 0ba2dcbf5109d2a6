package dev.mullion.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Result;
import dev.mullion.Session;
import dev.mullion.TextRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritingFormatsTest {
    private static final String ALL_TYPES = """
            SELECT id, id %% 3 = 0 AS bo, CAST(id %% 256 - 128 AS TINYINT) AS ti, CAST(id %% 999 AS SMALLINT) AS si,
              if(id %% 7 = 0, NULL, CAST(id * 31 AS INT)) AS i, if(id < 9000, NULL, id %% 50) AS late,
              if(id < 9000, 1, id) AS widening, CAST(id / 8 - 9 AS FLOAT) AS f,
              CASE id %% 100 WHEN 1 THEN double('NaN') WHEN 2 THEN double('-0.0') ELSE id / 4 END AS d,
              CAST(id / 100 - 7 AS DECIMAL(9, 2)) AS d9, CAST(id * 1000 - 5000.125 AS DECIMAL(18, 3)) AS d18,
              CAST((id - 50) * 10000000000000000000.5 AS DECIMAL(38, 4)) AS d38,
              if(id %% 5 = 0, NULL, 'é' || id %% 300) AS s, CAST('b' || id AS BINARY) AS bi,
              date_add(DATE '1500-01-01', CAST(id * 17 AS INT)) AS day, timestamp_micros(id * 1234567) AS ts,
              CAST(timestamp_micros(id) AS TIMESTAMP_NTZ) AS ntz, make_ym_interval(0, CAST(id AS INT)) AS months,
              CASE id %% 4 WHEN 0 THEN NULL WHEN 1 THEN array() ELSE array(id, NULL, id + 1) END AS a,
              if(id %% 3 = 0, NULL, named_struct('x', nullif(id %% 2, 0), 'y z', array(array('a', NULL), NULL, array()))) AS st,
              if(id %% 6 = 0, NULL, map('k', array(named_struct('q', id)), 'j' || id %% 3, NULL)) AS m
            FROM range(%d)""";

    @TempDir
    Path folder;

    private final Session session =
            Session.builder().config("spark.sql.session.timeZone", "UTC").create();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource({"snappy,4096,70000", "zstd,7,300", "gzip,1,40", "lz4_raw,100,12000", "none,4096,1", "snappy,4096,0"})
    void parquetKeepsEveryType(String codec, int batchSize, int rows) {
        session.execute("SET mullion.batch.size=" + batchSize);
        String query = ALL_TYPES.formatted(rows);
        write("parquet", "compression '%s'".formatted(codec), query);
        Result read = session.execute("SELECT * FROM '%s'".formatted(folder));
        Result expected = session.execute(query);
        assertThat(read.schema().simpleName()).isEqualTo(expected.schema().simpleName());
        assertThat(TextRows.joined(read)).isEqualTo(TextRows.joined(expected));
    }

    @Test
    void duckDbReadsTheValuesAndTheirBounds() throws SQLException {
        write("parquet", "compression 'snappy'", ALL_TYPES.formatted(10_000));
        assertThat(
                        duckDb(
                                "SELECT concat_ws('|', bo, ti, i, late, f, d, d9, d38, s, day, ntz, a::TEXT, st, m) FROM '%s/*.parquet' WHERE id = 9002"))
                .containsExactly("false|-86|2|1116.25|-0.0|83.02|89520000000000000004476.0000|é2|1918-12-30"
                        + "|1970-01-01 00:00:00.009002|[9002, NULL, 9003]|{'x': NULL, 'y z': [[a, NULL], NULL, []]}"
                        + "|{k=[{'q': 9002}], j2=NULL}");
        assertThat(duckDb("""
                        SELECT concat_ws('|', path_in_schema, stats_min_value, stats_max_value, stats_null_count)
                        FROM parquet_metadata('%s/*.parquet') WHERE path_in_schema IN ('late', 'f', 'd', 'd38', 's')
                        ORDER BY column_id"""))
                .containsExactly(
                        "late|0|49|9000",
                        "f|-9.0|1240.875|0",
                        "d|0",
                        "d38|-500000000000000000025.0000|99490000000000000004974.5000|0",
                        "s|é1|é99|2000");
    }

    @Test
    void csvHasSparksQuotingButLosesNothing() throws IOException {
        String query = """
                SELECT '#c' AS a, 'q"\\\\,' AS `b,`, '' AS e, NULL AS n, ' s ' AS s,
                  timestamp_micros(1000) AS t, timestamp_micros(1001) AS u""";
        assertThat(text("csv", "header true", query)).isEqualTo("""
                a,"b,",e,n,s,t,u
                "#c","q\\"\\\\,","",, s ,1970-01-01T00:00:00.001Z,1970-01-01T00:00:00.001001Z
                """);
    }

    @Test
    void csvOptionsChangeTheText() throws IOException {
        String query = "SELECT ' a\"' AS s, NULL AS n, DATE '2024-02-29' AS d";
        assertThat(text("csv", "sep ';', escape '\"', nullValue 'NA', dateFormat 'd.M.y', lineSep '\\r\\n'", query))
                .isEqualTo("\" a\"\"\";NA;29.2.2024\r\n");
        assertThat(text("csv", "quoteAll true, quote \"'\", ignoreLeadingWhiteSpace true", query))
                .isEqualTo("'a\"','','2024-02-29'\n");
    }

    @Test
    void jsonAndTextHaveALineForEachRow() throws IOException {
        assertThat(text("json", "timeZone '+01:00'", "SELECT array(1) AS a, NULL AS n, timestamp_micros(1) AS t"))
                .isEqualTo("{\"a\":[1],\"t\":\"1970-01-01T01:00:00.000001+01:00\"}\n");
        assertThat(text("text", "compression 'none'", "VALUES ('a'), (NULL), ('b')"))
                .isEqualTo("a\n\nb\n");
    }

    @Test
    void gzipAndOtherEncodingsAreReadBack() {
        String options = "compression 'gzip', encoding 'UTF-16', header true";
        write("csv", options, "SELECT '窗' || id AS s FROM range(5000)");
        session.execute("CREATE TEMP VIEW v USING csv OPTIONS (path '%s', %s)".formatted(folder, options));
        assertThat(TextRows.joined(session.execute("SELECT count(*), min(s), max(s) FROM v")))
                .containsExactly("5000|窗0|窗999");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            csv     | header true           | SELECT array(1) AS a       | UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE
            csv     | hedaer true           | SELECT 1                   | Closest names: header
            csv     | encoding 'ISO-8859-1' | SELECT '窗'                | lacks
            csv     | quote ''              | SELECT 'a,b'               | needs quotes
            text    | lineSep ';'           | SELECT 'a' AS a, 'b' AS b  | one column
            parquet | compression 'brotli'  | SELECT 1                   | CODEC_NOT_AVAILABLE
            parquet | compression 'none'    | SELECT 1 AS a, 2 AS A      | COLUMN_ALREADY_EXISTS
            """)
    void whatAFormatCannotHoldIsRefused(String format, String options, String query, String message) {
        assertThatThrownBy(() -> write(format, options, query)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"America/New_York", "Asia/Kathmandu", "UTC"})
    void timesOfAllAgesSurviveCsv(String zone) {
        String query = """
                SELECT timestamp_micros((id - 700) * 98765432100000 + id % 2) AS t,
                  CAST(timestamp_millis((id - 700) * 98765432101) AS TIMESTAMP_NTZ) AS n,
                  date_add(DATE '1970-01-01', CAST((id - 700) * 1000 AS INT)) AS d FROM range(100, 3000)""";
        write("csv", "timeZone '%s'".formatted(zone), query);
        session.execute("CREATE TEMP VIEW v (t TIMESTAMP, n TIMESTAMP_NTZ, d DATE) USING csv OPTIONS (path '%s')"
                .formatted(folder));
        assertThat(TextRows.joined(session.execute("TABLE v"))).isEqualTo(TextRows.joined(session.execute(query)));
    }

    private void write(String format, String options, String query) {
        session.execute(
                "INSERT OVERWRITE DIRECTORY '%s' USING %s OPTIONS (%s) %s".formatted(folder, format, options, query));
    }

    private String text(String format, String options, String query) throws IOException {
        write(format, options, query);
        try (Stream<Path> files = Files.list(folder)) {
            return Files.readString(files.filter(file -> file.toString().contains("part-"))
                    .findAny()
                    .orElseThrow());
        }
    }

    private List<String> duckDb(String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query.replace("%s", folder.toString()))) {
            while (result.next()) {
                rows.add(result.getString(1));
            }
        }
        return rows;
    }
}
