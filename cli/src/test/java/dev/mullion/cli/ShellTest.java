package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Session;
import dev.mullion.cli.output.Format;
import dev.mullion.cli.shell.ProgressBar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.jline.terminal.Size;
import org.jline.terminal.TerminalBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Types at the shell through a terminal, and reads what it shows. */
@Timeout(60)
class ShellTest {
    private static final String CONTROL_C = "\003";
    private static final String CONTROL_P = "\020";

    /** The editor switches bracketed paste on when it is ready for keys. */
    private static final String READY = "\033[?2004h";

    private final Session session = Session.builder().create();
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final ProgressBar bar = new ProgressBar(new PrintStream(screen, true, UTF_8));
    private OutputStream keys;
    private FutureTask<Integer> shell;
    private int seen;

    @TempDir
    Path folder;

    @AfterEach
    void close() throws Exception {
        // The shell writes its history as it ends, which must be before the folder goes.
        keys.close();
        shell.get();
        bar.close();
        session.close();
    }

    @Test
    void takesAStatementOfSeveralLinesAndTimesIt() throws Exception {
        start();
        type("SELECT 'a;\rb' != 'c\\\\' AS\rdiffers;\r");
        await("differs\r\ntrue\r\nTook ");
        await(READY);
        type("exit\r");

        assertThat(shell.get()).isZero();
    }

    @Test
    void controlCStopsAQueryAndKeepsTheSession() throws Exception {
        start();
        enter("CREATE TEMP VIEW kept AS SELECT 41 AS n;");
        type("SELECT sum(sqrt(id)) FROM range(100000000000);\r");
        await("read [");
        await("rows read");
        type(CONTROL_C);
        await("The statement was stopped.");
        await(READY);
        type("SELECT nonsense");
        await("nonsense");
        type(CONTROL_C);
        await(READY);

        assertThat(enter("SELECT missing FROM kept;")).contains("UNRESOLVED_COLUMN");
        assertThat(enter("SELECT n + 1 AS answer FROM kept;")).contains("answer\r\n42\r\n");
    }

    @Test
    void completesTablesColumnsFunctionsAndFiles() throws Exception {
        Files.writeString(folder.resolve("visits.csv"), "landing_page\nhome\n");

        start();
        enter("CREATE TEMP VIEW shipments AS SELECT DATE '2024-02-29' AS dispatched;");

        assertThat(enter("sele\tdayofy\tdispa\t) from ship\t;")).contains("dayofyear(dispatched)\r\n60\r\n");
        assertThat(enter("SELECT * FROM '" + folder + "/vis\t WHERE landi\t = 'home';"))
                .contains("landing_page\r\nhome\r\n");
    }

    @Test
    void remembersStatementsButForTheirSecrets() throws Exception {
        start();
        enter("SELECT 6 *\r7 AS product;");
        enter("SET db.password = swordfish;");
        type("\004");
        assertThat(shell.get()).isZero();
        start();

        assertThat(enter(CONTROL_P)).contains("product\r\n42\r\n");
        assertThat(folder.resolve("history")).content().doesNotContain("swordfish");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("history"))))
                .isEqualTo("rw-------");
    }

    private void start() throws IOException, InterruptedException {
        Pipe pipe = Pipe.open();
        keys = Channels.newOutputStream(pipe.sink());
        TerminalBuilder terminal = TerminalBuilder.builder()
                .system(false)
                .provider("exec")
                .type("xterm")
                .size(Size.of(200, 50))
                .streams(Channels.newInputStream(pipe.source()), screen);
        Streams streams = new Streams(
                InputStream.nullInputStream(), bar.around(screen), new PrintStream(bar.around(screen), true, UTF_8));
        shell = new FutureTask<>(() -> {
            try (Warnings warnings = new Warnings(session, streams)) {
                return new Shell(session, Format.CSV, streams, warnings)
                        .run(terminal, folder.resolve("history"), Duration.ofHours(1));
            }
        });
        Thread.ofPlatform().daemon().start(shell);
        await(READY);
    }

    private void type(String text) throws IOException {
        keys.write(text.getBytes(UTF_8));
    }

    /** What is shown until the next prompt. */
    private String enter(String text) throws IOException, InterruptedException {
        int from = seen;
        type(text + "\r");
        await(READY);
        return screen.toString(UTF_8).substring(from, seen);
    }

    private void await(String text) throws InterruptedException {
        while (screen.toString(UTF_8).indexOf(text, seen) < 0) {
            assertThat(shell.isDone())
                    .as("the shell has ended after showing %s", screen)
                    .isFalse();
            Thread.sleep(10);
        }
        seen = screen.toString(UTF_8).indexOf(text, seen) + text.length();
    }
}
