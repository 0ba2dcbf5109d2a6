package dev.mullion.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.setting.Settings;
import dev.mullion.stream.time.ManualClock;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class BuiltinConnectorsTest {
    private static final String UNPACED = "'rows-per-second'='" + Long.MAX_VALUE + "'";

    private final ManualClock clock = new ManualClock(86_400_000);
    private final Session session =
            Session.builder().config(Settings.TIME_ZONE, "+01:00").clock(clock).create();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TINYINT        | 'fields.v.kind'='random'                     | min(v), max(v) | -128, 127
            INT            | 'fields.v.min'='-2', 'fields.v.max'='3'      | min(v), max(v), count(DISTINCT v) | -2, 3, 6
            BIGINT         | 'fields.v.kind'='random'                     | min(v) < -9e18, max(v) > 9e18 | true, true
            DECIMAL(4,2)   | 'fields.v.min'='1.5', 'fields.v.max'='1.6'   | min(v), max(v) | 1.50, 1.60
            DECIMAL(30,1)  | 'fields.v.min'='-0.2', 'fields.v.max'='0.3'  | min(v), max(v) | -0.2, 0.3
            DOUBLE         | 'fields.v.min'='1', 'fields.v.max'='3'       | ceil(max(v)), floor(min(v)), round(avg(v), 1) | 3, 1, 2.0
            BOOLEAN        | 'fields.v.null-rate'='0.3'                   | count(DISTINCT v), round(count(v) / count(*), 1) | 2, 0.7
            STRING         | 'fields.v.length'='20'                       | min(length(v)), max(length(v)), count(DISTINCT v) | 20, 20, 5000
            STRING         | 'fields.v.length'='3', 'fields.v.var-len'='true' | min(length(v)), max(length(v)) | 1, 3
            INT            | 'fields.v.kind'='sequence', 'fields.v.start'='-1', 'fields.v.end'='3' | collect_list(v) | [-1, 0, 1, 2, 3]
            STRING         | 'fields.v.kind'='sequence', 'fields.v.start'='9', 'fields.v.end'='10' | collect_list(v) | [9, 10]
            DECIMAL(3,1)   | 'fields.v.kind'='sequence', 'fields.v.start'='1', 'fields.v.end'='2' | collect_list(v) | [1.0, 2.0]
            """)
    void datagenKeepsToAFieldsOptions(String type, String options, String summary, String expected) {
        declare("v " + type, "datagen", "'seed'='1', 'number-of-rows'='5000', " + options);
        assertThat(rows("SELECT " + summary + " FROM t")).hasToString("[[" + expected + "]]");
    }

    @Test
    void generatedTimesLieJustBeforeTheClock() {
        session.execute("SET 'execution.runtime-mode' = 'streaming'");
        declare(
                "wall TIMESTAMP(3), at TIMESTAMP_LTZ(3), day DATE",
                "datagen",
                UNPACED + ", 'seed'='1', 'number-of-rows'='200', 'fields.wall.max-past'='2 ms'");
        assertThat(rows("SELECT * FROM t").stream().map(List::toString).distinct())
                .containsExactlyInAnyOrder(
                        "[1970-01-02 01:00:00, 1970-01-02 01:00:00, 1970-01-02]",
                        "[1970-01-02 00:59:59.999, 1970-01-02 01:00:00, 1970-01-02]",
                        "[1970-01-02 00:59:59.998, 1970-01-02 01:00:00, 1970-01-02]");
    }

    @Test
    void aSeedFixesTheRowsAtAnyBatchSizeInEitherMode() {
        declare("a INT, b INT, s STRING", "datagen", UNPACED + ", 'seed'='7', 'number-of-rows'='50'");
        List<List<String>> first = rows("SELECT * FROM t");
        assertThat(first).hasSize(50).allMatch(row -> !row.get(0).equals(row.get(1)));
        session.execute("SET mullion.batch.size=7");
        session.execute("SET 'execution.runtime-mode' = 'streaming'");
        assertThat(rows("SELECT * FROM t")).isEqualTo(first);
    }

    @Test
    void rowsComeAsTheyFallDueAndNotInABurstEachSecond() throws Exception {
        declare("n INT", "datagen", "'rows-per-second'='100'");
        AtomicInteger rows = new AtomicInteger();
        try (Background query = new Background(
                () -> session.execute("SELECT n FROM t").forEachChange(batch -> rows.addAndGet(batch.size())))) {
            query.await(() -> rows.get() >= 1);
            assertThat(rows).hasValue(1);
            clock.advance(10);
            query.await(() -> rows.get() >= 2);
            assertThat(rows).hasValue(2);
            clock.advance(255);
            query.await(() -> rows.get() >= 27);
        }
        assertThat(rows).hasValue(27);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INT          | datagen   | 'fields.w.min'='1'                     | Closest names: fields.v.min,
            INT          | datagen   | 'rows-per-second'='0'                  | must be a whole number from 1
            INT          | datagen   | 'fields.v.min'='5', 'fields.v.max'='4' | 'fields.v.max' must be a number from 5
            INT          | datagen   | 'fields.v.min'='0.5'                   | must be a value of the type INT
            INT          | datagen   | 'fields.v.kind'='sequence'             | needs the option 'fields.v.start'
            INT          | datagen   | 'fields.v.start'='1'                   | whose kind is random
            INT NOT NULL | datagen   | 'fields.v.null-rate'='0.5'             | must be a number from 0 to 0
            ARRAY<INT>   | datagen   | 'seed'='1'                             | which datagen does not make
            INT          | print     | 'print-identifer'='x'                  | Closest names: print-identifier,
            INT          | blackhole | 'path'='x'                             | It takes no options
            """)
    void aBadDeclarationIsRefused(String type, String connector, String options, String message) {
        assertThatThrownBy(() -> declare("v " + type, connector, options)).hasMessageContaining(message);
    }

    @Test
    void printWritesFlinksForm() {
        declare("n INT, s STRING, wall TIMESTAMP(3), at TIMESTAMP_LTZ(3)", "print", "'print-identifier'='out'");
        assertThat(printed("""
                        INSERT INTO t VALUES (1, 'é', TIMESTAMP_NTZ '2024-02-29 08:00:00', TIMESTAMP_LTZ '2024-02-29 08:00:00'),
                            (NULL, NULL, NULL, NULL)"""))
                .containsExactly(
                        "out> +I[1, é, 2024-02-29T08:00, 2024-02-29T07:00:00Z]", "out> +I[null, null, null, null]");
    }

    @Test
    void printShowsWithdrawnRows() {
        session.execute("SET mullion.batch.size=1");
        session.execute("SET 'execution.runtime-mode' = 'streaming'");
        declare("k INT", "datagen", UNPACED + ", 'number-of-rows'='2', 'fields.k.min'='7', 'fields.k.max'='7'");
        session.execute("CREATE TABLE shown (k INT, n BIGINT) WITH ('connector'='print')");
        assertThat(printed("INSERT INTO shown SELECT k, count(*) FROM t GROUP BY k"))
                .containsExactly("+I[7, 1]", "-D[7, 1]", "+I[7, 2]");
    }

    @Test
    void blackholeComputesEveryColumnAndCannotBeRead() {
        session.execute("CREATE TABLE t (a BIGINT, b BIGINT) WITH ('connector'='blackhole')");
        session.execute("INSERT INTO t SELECT id, 1 DIV (id - 9) FROM range(9)");
        assertThatThrownBy(() -> session.execute("INSERT INTO t SELECT id, 1 DIV (id - 9) FROM range(10)"))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThatThrownBy(() -> rows("SELECT * FROM t")).hasMessageContaining("only writes");
    }

    private List<String> printed(String insert) {
        PrintStream usual = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, false, UTF_8));
        try {
            session.execute(insert);
        } finally {
            System.setOut(usual);
        }
        return bytes.toString(UTF_8).lines().toList();
    }

    private void declare(String columns, String connector, String options) {
        session.execute("CREATE TABLE t (%s) WITH ('connector'='%s', %s)".formatted(columns, connector, options));
    }

    private List<List<String>> rows(String query) {
        return TextRows.of(session.execute(query));
    }
}
