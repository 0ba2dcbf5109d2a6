package dev.mullion.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.setting.Settings;
import dev.mullion.stream.time.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class FilesystemSinkTest {
    private static final String AWKWARD =
            "VALUES (1, 'a,b;c'), (2, 'say \"x\"'), (3, 'two\\nlines\\r'), (4, ''), (NULL, '#é\\\\'), (6, ' ! ')";

    private final ManualClock clock = new ManualClock();
    private final Session session = Session.builder()
            .config(Settings.TIME_ZONE, "Asia/Tokyo")
            .config(Settings.THREADS, "3")
            .clock(clock)
            .create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void valuesAreWrittenInFlinksForms() throws IOException {
        declare("t", "b BOOLEAN, d DECIMAL(5,2), f DOUBLE, day DATE, wall TIMESTAMP(3), at TIMESTAMP_LTZ(3)", "");
        session.execute("""
                INSERT INTO t VALUES (true, 1.5, 1e10, DATE '2024-02-29', TIMESTAMP_NTZ '2024-02-29 08:00:00.25',
                    TIMESTAMP_LTZ '2024-02-29 08:00:00'), (NULL, NULL, NULL, NULL, NULL, NULL)""");
        assertThat(lines("t"))
                .containsExactly("true,1.50,1.0E10,2024-02-29,2024-02-29 08:00:00.25,2024-02-28 23:00:00Z", ",,,,,");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ",'csv.field-delimiter'='é', 'csv.null-literal'='NA'",
                ",'csv.field-delimiter'=';', 'csv.quote-character'='!', 'csv.allow-comments'='true'",
                ",'csv.escape-character'='!'"
            })
    void awkwardTextComesBackAsItWas(String options) {
        declare("t", "n INT, s STRING", options);
        session.execute("INSERT INTO t " + AWKWARD);
        assertThat(TextRows.of(session.execute("SELECT * FROM t"))).isEqualTo(TextRows.of(session.execute(AWKWARD)));
    }

    @Test
    void duckdbReadsTheParts() throws Exception {
        declare("t", "n INT, s STRING", "");
        session.execute("INSERT INTO t " + AWKWARD);
        List<String> read = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckdb = connection.createStatement();
                ResultSet rows = duckdb.executeQuery("""
                        FROM read_csv('%s/t/part-*', header = false, auto_detect = false, allow_quoted_nulls = false,
                            escape = '"', new_line = '\\n', columns = {n: 'INT', s: 'VARCHAR'})""".formatted(folder))) {
            while (rows.next()) {
                read.add("[" + rows.getString(1) + ", " + rows.getString(2) + "]");
            }
        }
        assertThat(read).hasToString(TextRows.of(session.execute(AWKWARD)).toString());
    }

    @Test
    void aLoneNullIsNoBlankLine() {
        declare("t", "n INT", "");
        session.execute("INSERT INTO t VALUES (1), (NULL)");
        assertThat(TextRows.of(session.execute("SELECT * FROM t"))).hasToString("[[1], [null]]");
    }

    @Test
    void textThatNeedsQuotesIsRefusedWithoutThem() {
        declare("t", "s STRING", ",'csv.disable-quote-character'='true'");
        assertThatThrownBy(() -> session.execute("INSERT INTO t VALUES ('a,b')"))
                .hasMessageContaining("needs quotes");
    }

    @Test
    void partsRollBySizeInOrderAndEarlierOnesStay() throws IOException {
        declare("t", "n BIGINT", ",'sink.rolling-policy.file-size'='500 b'");
        session.execute("INSERT INTO t SELECT id FROM range(1000, 1250)");
        assertThat(files("t")).hasSize(3);
        assertThat(lines("t")).isEqualTo(numbers(1000, 1250));
        session.execute("INSERT INTO t SELECT n + 250 FROM t");
        assertThat(lines("t")).containsExactlyInAnyOrderElementsOf(numbers(1000, 1500));
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "streaming"})
    void aFailureLeavesNothing(String mode) throws IOException {
        session.execute("SET 'execution.runtime-mode' = '" + mode + "'");
        session.execute("SET mullion.batch.size=10");
        counter(",'rows-per-second'='" + Long.MAX_VALUE + "'", 500);
        declare("t", "n BIGINT", ",'sink.rolling-policy.file-size'='100 b'");
        assertThatThrownBy(() -> session.execute("INSERT INTO t SELECT 1000 DIV (400 - n) FROM counter"))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThat(files("t")).isEmpty();
    }

    @Test
    void anEndlessStreamRollsByTimeAndPublishesTheRestWhenCancelled() throws Exception {
        counter(",'rows-per-second'='1'", Long.MAX_VALUE);
        declare("t", "n BIGINT", ",'sink.rolling-policy.rollover-interval'='300 ms'");
        try (Background insert = new Background(() -> session.execute("INSERT INTO t SELECT n FROM counter"))) {
            insert.await(() -> files("t").size() == 1);
            assertThat(lines("t")).isEmpty();
            insert.await(() -> {
                clock.advance(clock.millis() < 300 ? 300 : 0);
                return !lines("t").isEmpty();
            });
            clock.advance(700);
            insert.await(() -> files("t").size() == 2);
            assertThat(lines("t")).containsExactly("0");
        }
        assertThat(lines("t")).containsExactly("0", "1");
        assertThat(files("t")).hasSize(2);
    }

    @Test
    void anUpdatingQueryIsRefusedBeforeAnyWriteOfItsJobStarts() {
        session.execute("SET 'execution.runtime-mode' = 'streaming'");
        counter("", 3);
        declare("plain", "n BIGINT", "");
        declare("counts", "n BIGINT", "");
        assertThatThrownBy(() -> session.execute("""
                        EXECUTE STATEMENT SET BEGIN
                          INSERT INTO plain SELECT n FROM counter;
                          INSERT INTO counts SELECT count(*) FROM counter GROUP BY n % 2;
                        END"""))
                .hasMessageContaining("the filesystem table counts only takes new rows");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileInTheFoldersPlaceIsNamedAndKept() throws IOException {
        Files.writeString(folder.resolve("t"), "1\n");
        declare("t", "n INT", "");
        assertThatThrownBy(() -> session.execute("INSERT INTO t VALUES (2)")).hasMessageContaining("is in the way");
        assertThat(folder.resolve("t")).hasContent("1\n");
    }

    private void counter(String options, long end) {
        session.execute("""
                CREATE TABLE counter (n BIGINT) WITH ('connector'='datagen', 'fields.n.kind'='sequence',
                    'fields.n.start'='0', 'fields.n.end'='%d' %s)""".formatted(end, options));
    }

    private void declare(String table, String columns, String options) {
        session.execute("CREATE TABLE %s (%s) WITH ('connector'='filesystem', 'format'='csv', 'path'='%s' %s)"
                .formatted(table, columns, folder.resolve(table), options));
    }

    private List<Path> files(String table) throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(folder.resolve(table)))) {
            return files.sorted().toList();
        }
    }

    private List<String> lines(String table) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files(table)) {
            if (file.getFileName().toString().startsWith("part-")) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    private static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(String::valueOf).toList();
    }
}
