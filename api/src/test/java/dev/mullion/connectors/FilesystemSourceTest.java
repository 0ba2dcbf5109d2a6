package dev.mullion.connectors;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class FilesystemSourceTest {
    private final Session session =
            Session.builder().config(Settings.TIME_ZONE, "Asia/Tokyo").create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1,a/,/3,""                | | [[1, a], [null, ], [3, ]]
            1,a/,/3,""                | ,'csv.null-literal'='' | [[1, a], [null, null], [3, null]]
            NA,NA/2,                  | ,'csv.null-literal'='NA' | [[null, null], [2, ]]
            1,"a,""b"" c\\"           | | [[1, a,"b" c\\]]
            1;a,b                     | ,'csv.field-delimiter'=';' | [[1, a,b]]
            1\ta                      | ,'csv.field-delimiter'='\\t' | [[1, a]]
            1,$a,b$                   | ,'csv.quote-character'='$' | [[1, a,b]]
            1,"a                      | ,'csv.disable-quote-character'='true' | [[1, "a]]
            1,"a!"b"                  | ,'csv.escape-character'='!' | [[1, a"b]]
            1,a/#note/2,b             | ,'csv.allow-comments'='true' | [[1, a], [2, b]]
            x,a/2                     | ,'csv.ignore-parse-errors'='true' | [[null, a], [2, null]]
            1,"a/b"                   | ,'csv.multi-line'='true' | [[1, a/b]]
            """)
    void csvOptionsHaveFlinksMeaning(String lines, String options, String expected) throws IOException {
        write("a.csv", lines.replace('/', '\n'));
        declare("n INT, s STRING", options == null ? "" : options);
        assertThat(rows()).hasToString(expected.replace('/', '\n'));
    }

    @Test
    void anInstantHasAFinalZAndATimestampNoZone() throws IOException {
        write("a.csv", "2024-02-29 20:00:00.5Z,2024-02-29 20:00:00\n");
        declare("at TIMESTAMP_LTZ(3), wall TIMESTAMP(3)", "");
        assertThat(rows()).hasToString("[[2024-03-01 05:00:00.5, 2024-02-29 20:00:00]]");
    }

    @Test
    void aMalformedRowNamesItsPlaceAndTheConnectorsOption() throws IOException {
        write("a.csv", "1\nx\n");
        declare("n INT", "");
        assertThatThrownBy(this::rows).hasMessageContainingAll("a.csv, line 2", "'csv.ignore-parse-errors'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'csv.field-delimeter'=';'            | Closest names: csv.field-delimiter,
            'csv.field-delimiter'='ab'           | must be one character
            'csv.null-literal'='a,b'             | must be free of the delimiter
            'csv.allow-comments'='yes'           | must be false or true
            'source.monitor-interval'='1 week'   | must be a duration
            'source.monitor-interval'='0 s'      | must be a duration of at least 1 ms
            'sink.rolling-policy.file-size'='1x' | must be a size
            """)
    void aBadOptionIsRefusedAtOnce(String option, String message) {
        assertThatThrownBy(() -> declare("n INT", "," + option)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "streaming"})
    void piecesThatAreReadTogetherComeInOrder(String mode) throws IOException {
        int count = 300_000;
        String padding = "," + "x".repeat(60) + "\n";
        write("a.csv", IntStream.range(0, count).mapToObj(n -> n + padding).collect(Collectors.joining()));
        session.execute("SET 'execution.runtime-mode' = '" + mode + "'");
        session.execute("SET mullion.threads=4");
        declare("n INT, s STRING", "");
        int[] next = {0};
        TextRows.forEach(
                session.execute("SELECT n FROM t"),
                row -> assertThat(Integer.parseInt(row.getFirst())).isEqualTo(next[0]++));
        assertThat(next[0]).isEqualTo(count);
    }

    @Test
    void foldersGiveDeclaredColumnsAndOthersAreOnlyEntered() throws IOException {
        write("hour=2/a.csv", "b\n");
        write("hour=1/a.csv", "a\n");
        declare("hour INT, s STRING", "");
        assertThat(rows()).hasToString("[[1, a], [2, b]]");
        assertThat(TextRows.of(session.execute("SELECT s FROM t WHERE hour = 2")))
                .hasToString("[[b]]");
        session.execute("DROP TABLE t");
        declare("s STRING", "");
        assertThat(rows()).hasToString("[[a], [b]]");
    }

    @Test
    void parquetColumnsAreMatchedByName() throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckdb = connection.createStatement()) {
            duckdb.execute("COPY (SELECT 'a' s, 7 n) TO '%s'".formatted(folder.resolve("a.parquet")));
        }
        session.execute("SET 'execution.runtime-mode' = 'streaming'");
        session.execute(
                "CREATE TABLE t (n INT, s STRING) WITH ('connector'='filesystem', 'format'='parquet', 'path'='%s')"
                        .formatted(folder));
        assertThat(rows()).hasToString("[[7, a]]");
        session.execute("INSERT INTO t VALUES (1, 'b')");
        assertThat(rows()).hasToString("[[7, a], [1, b]]");
    }

    @Test
    void aWatchedFolderGivesEachVisibleFileOnceAndRefusesOneThatGrows() throws Exception {
        write("b.csv", "1\n");
        write(".c.csv", "3\n");
        declare("n INT", ",'source.monitor-interval'='5 ms'");
        List<Object> seen = new CopyOnWriteArrayList<>();
        try (Background query = new Background(() -> session.execute("SELECT n FROM t")
                .forEachChange(batch -> IntStream.range(0, batch.size())
                        .forEach(row -> seen.add(Values.get(batch.column(0), row, ScalarType.INT)))))) {
            query.await(() -> seen.contains(1));
            write("a.csv", "2\n");
            query.await(() -> seen.contains(2));
            Files.delete(folder.resolve("b.csv"));
            Files.move(folder.resolve(".c.csv"), folder.resolve("c.csv"));
            query.await(() -> seen.contains(3));
            Files.writeString(folder.resolve("a.csv"), "4\n", StandardOpenOption.APPEND);
            assertThat(query.awaitFailure()).hasMessageContaining("a.csv changed after it was read");
        }
        assertThat(seen).containsExactly(1, 2, 3);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        // A watch must not find the file before it has its text.
        Files.move(Files.writeString(folder.resolve(".unfinished"), text), folder.resolve(name), REPLACE_EXISTING);
    }

    private void declare(String columns, String options) {
        session.execute("CREATE TABLE t (%s) WITH ('connector'='filesystem', 'format'='csv', 'path'='%s' %s)"
                .formatted(columns, folder, options));
    }

    private List<List<String>> rows() {
        return TextRows.of(session.execute("SELECT * FROM t"));
    }
}
