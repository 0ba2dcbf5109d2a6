package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class StreamsTest {
    private static final String PER_SECOND = "SELECT count(*) AS n FROM t GROUP BY TUMBLE(ts, INTERVAL '1' SECOND)";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Path folder;

    StreamsTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("rows.csv"), "0\n5000\n10\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '@', textBlock = """
            csv   ; op,n               ; -D,1               ; +I,3
            jsonl ; {"op":"+I","n":1}  ; {"op":"-D","n":1}  ; {"op":"+I","n":3}
            table ; | op |             ; | -D |        1 |  ; | +I |        3 |
            """)
    void anEndlessQueryShowsItsChangesUntilItIsInterrupted(String format, String first, String second, String last)
            throws InterruptedException, ExecutionException {
        Run run = runUntil(
                format,
                "SELECT count(*) AS n FROM t; SELECT 'next'",
                () -> out.toString(UTF_8).contains(last));
        assertThat(run.out()).containsSubsequence(first, second, last).doesNotContain("next");
        assertThat(run.err()).isEqualTo("The statement was stopped.\n");
        assertThat(run.exitCode()).isEqualTo(ExitCode.INTERRUPTED);
    }

    @Test
    void lateRowsAreReportedWhileAQueryRuns() throws InterruptedException, ExecutionException {
        Run run = runUntil("csv", PER_SECOND, () -> err.size() > 0);
        assertThat(run.err().lines())
                .containsExactly(
                        "Warning: 1 late row was dropped so far.", "The statement was stopped. Late rows dropped: 1.");
    }

    @Test
    void aStreamThatEndsGivesItsFinalTableAndItsLateRows() {
        Run run = Run.sql(
                "csv",
                table("") + "SET 'execution.runtime-mode' = 'streaming'; SELECT sum(n) AS n FROM (" + PER_SECOND + ")");
        assertThat(run.out()).isEqualTo("n\r\n2\r\n");
        assertThat(run.err()).contains("Warning: 1 late row was dropped.");
    }

    @Test
    void theProtocolRefusesAQueryThatHasNoFinalTable() {
        Run run = Run.sql("json", watchedTable() + "SELECT * FROM t");
        assertThat(run.out()).contains("never ends");
        assertThat(run.exitCode()).isEqualTo(ExitCode.FAILURE);
    }

    private Run runUntil(String format, String query, BooleanSupplier done)
            throws InterruptedException, ExecutionException {
        Streams streams = new Streams(InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8));
        String script = watchedTable() + "SET mullion.batch.size = 1; " + query;
        FutureTask<Integer> exitCode = new FutureTask<>(
                () -> Main.run(streams, "sql", "--continue-on-error", "--format", format, "-e", script));
        Thread thread = Thread.ofPlatform().start(exitCode);
        try {
            while (!done.getAsBoolean() && thread.isAlive()) {
                Thread.sleep(5);
            }
        } finally {
            thread.interrupt();
        }
        int code = exitCode.get();
        return new Run(code, out.toString(UTF_8), err.toString(UTF_8));
    }

    private String watchedTable() {
        return table(", 'source.monitor-interval' = '10 ms'");
    }

    private String table(String moreOptions) {
        return """
                CREATE TABLE t (millis BIGINT, ts AS TO_TIMESTAMP_LTZ(millis, 3), WATERMARK FOR ts AS ts)
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv'%s);
                """.formatted(folder, moreOptions);
    }
}
