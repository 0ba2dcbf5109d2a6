package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @ParameterizedTest
    @ValueSource(strings = {"visits", "over_rows", "over_range"})
    void anExampleGivesWhatItsOutputFileShows(String name) throws IOException {
        String script = Files.readString(Path.of("../examples", name + ".sql")).replace("'examples/", "'../examples/");
        assertThat(Run.withInput(script, "sql"))
                .isEqualTo(Run.success(Files.readString(Path.of("../examples", name + ".out"))));
    }

    @Test
    void theStatementsThatTrainTheStartUpCacheAllRun() throws IOException {
        String script =
                Files.readString(Path.of("src/main/training/typical.sql")).replaceAll("'(cli|examples)/", "'../$1/");
        Run run = Run.withInput(script, "sql");
        assertThat(run.err()).isEmpty();
        assertThat(run.exitCode()).isZero();
    }

    @Test
    void aScriptSavedOnWindowsGivesTheSameAnswer(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("a b.sql"), "\uFEFF-- 注释\r\nSELECT length('窗\r\n口') AS n;\r\n");
        assertThat(Run.of("sql", "--format", "jsonl", script.toString())).isEqualTo(Run.success("{\"n\":3}\n"));
    }

    @Test
    void aScriptInAnotherEncodingIsRefused() {
        assertThat(Run.withInput("RESET;\nSELECT\n'é'".getBytes(ISO_8859_1), "sql")
                        .err())
                .contains("Line 3 of the script is not UTF-8");
        assertThat(Run.withInput("SELECT 1;".getBytes(UTF_16), "sql").err())
                .contains("Line 1 of the script is not UTF-8");
    }

    @Test
    void startingSettingsSurviveReset() {
        String script = "SET TIME ZONE 'UTC'; RESET; SELECT hour(timestamp_seconds(0)) AS h";
        assertThat(Run.withInput(
                        script,
                        "sql",
                        "--format=jsonl",
                        "--conf",
                        "spark.sql.session.timeZone=+09:00",
                        "--conf",
                        "a=b"))
                .isEqualTo(Run.success("{\"h\":9}\n"));
    }

    @Test
    void anErrorNamesTheScriptsOwnLineAndStopsIt() {
        Run run = Run.sql("jsonl", "SELECT 1 AS a;\n-- next\n\nSELECT id,\n  idd FROM range(1);\nSELECT 2 AS b");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).isEqualTo("{\"a\":1}\n");
        assertThat(run.err())
                .startsWith("[UNRESOLVED_COLUMN.WITH_SUGGESTION]")
                .contains("At line 5, column 3:", "^^^")
                .hasLineCount(5);
    }

    @Test
    void anErrorCountsColumnsFromTheStartOfTheLine() {
        assertThat(Run.sql("csv", "SET a=窗; SELECT nope").err()).contains("At line 1, column 17:");
    }

    @Test
    void anErrorInAViewPointsAtItsDefinition() {
        Run run = Run.sql("csv", """
                CREATE TEMP VIEW base AS SELECT 1 AS n;
                CREATE TEMP VIEW v AS SELECT n FROM base;
                DROP VIEW base;
                SELECT * FROM v;
                """);
        assertThat(run.err()).contains("At line 2, column 37:");
    }

    @Test
    void anErrorWithoutAPlaceNamesItsStatement() {
        Run run = Run.sql("csv", "RESET;\nSELECT 1 / id FROM range(1)");
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("[DIVIDE_BY_ZERO]").contains("In the statement at line 2, column 1.");
    }

    @Test
    void continuingAfterAnErrorStillFails() {
        Run run = Run.of("sql", "--format", "jsonl", "--continue-on-error", "-e", "SELEC 1; SELECT 2 AS b");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).isEqualTo("{\"b\":2}\n");
    }

    @Test
    void warnsOfValuesThatBecameNull() {
        Run run = Run.sql("jsonl", "SELECT count(to_date(s)) AS n FROM VALUES ('2024-02-29'), ('soon'), ('soon') t(s)");
        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).isEqualTo("{\"n\":1}\n");
        assertThat(run.err()).startsWith("Warning: 2 values").contains("soon");
        assertThat(Run.sql("jsonl", "SELECT to_date('soon')").err()).startsWith("Warning: 1 value ");
    }

    @Test
    void withoutACommandItRunsItsInputUntilExit() {
        assertThat(Run.withInput("SELECT 1 AS n; exit; SELECT 2", "--format", "jsonl"))
                .isEqualTo(Run.success("{\"n\":1}\n"));
        assertThat(Run.withInput("SELECT 1 + 1").out()).contains(" 2 |");
    }

    @Test
    void theStatusPageNamesJobsByTheirStatementsButForSecrets() throws Exception {
        PipedOutputStream keys = new PipedOutputStream();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = new Streams(new PipedInputStream(keys), out, new PrintStream(err, true, UTF_8));
        Thread command = Thread.ofPlatform().start(() -> Main.run(streams, "--ui-port", "0"));
        try (keys) {
            keys.write("SELECT count(*) FROM range(3) password; SELECT sum(id)\n  FROM range(100);".getBytes(UTF_8));
            keys.flush();
            while (!out.toString(UTF_8).contains("4950") && command.isAlive()) {
                Thread.sleep(10);
            }
            URI page = URI.create(err.toString(UTF_8).strip().replace("The status page is at ", ""));

            try (InputStream metrics = page.resolve("/metrics").toURL().openStream()) {
                assertThat(new String(metrics.readAllBytes(), UTF_8))
                        .contains("name=\"SELECT sum(id) FROM range(100)\"} 100\n", "name=\"Range [")
                        .doesNotContain("password");
            }
        }
        command.join();
    }

    @Test
    void wrongUseIsExplained() {
        assertRefused(Run.of("sqll"), 2, "mullion sql");
        assertRefused(Run.of("sql", "--formt", "csv"), 2, "--format");
        assertRefused(Run.of("sql", "--format", "xml"), 2, "'xml'");
        assertRefused(Run.of("sql", "--conf", "novalue"), 2, "KEY=VALUE");
        assertRefused(Run.of("sql", "-e", "SELECT", "1"), 2, "not both");
        assertRefused(Run.of("sql", "missing.sql"), 1, "missing.sql");
        assertRefused(Run.of("sql", "--conf", "mullion.threads=0"), 1, "mullion.threads");
    }

    @Test
    void helpAndVersionGoToStandardOutput() {
        assertThat(Run.of("sql", "--help").out()).contains("--continue-on-error");
        assertThat(Run.of("--version").out()).startsWith("Mullion ");
    }

    @Test
    void aClosedPipeEndsAnEndlessQueryQuietly() throws IOException {
        for (String format : new String[] {"table", "csv", "jsonl"}) {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
                Streams streams = new Streams(InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8));
                assertThat(Main.run(streams, "sql", "--format", format, "-e", "SELECT * FROM range(1000000000000)"))
                        .isEqualTo(141);
            }
            assertThat(err.toString(UTF_8)).isEmpty();
        }
    }

    private static void assertRefused(Run run, int exitCode, String cause) {
        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(cause).doesNotContain("Exception");
    }
}
