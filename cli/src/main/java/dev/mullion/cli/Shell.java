package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.Session;
import dev.mullion.cli.output.Format;
import dev.mullion.cli.script.ShellWord;
import dev.mullion.cli.script.StatementReader;
import dev.mullion.cli.shell.Prompt;
import dev.mullion.columns.error.MullionException;
import dev.mullion.engine.watch.Figures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jline.terminal.TerminalBuilder;

/** Runs what a person types, until they leave. Errors and Ctrl-C end a statement and keep the session. */
final class Shell {
    private static final String HELP = """
            End a statement with a semicolon. Until then, Enter starts a new line.
              Tab               completes tables, columns, functions, and files inside quotes
              Up, Ctrl-R        bring back earlier statements
              Ctrl-C            stops the running statement, or drops the one being typed
              Ctrl-D, exit      leave
            Try SELECT * FROM 'file.csv'; SHOW TABLES; SHOW FUNCTIONS; DESCRIBE FUNCTION window;
            or EXPLAIN ANALYZE before a query.""";

    /** Finding the columns of a large CSV file, or of a table on a server that is down, takes too long for a key press. */
    private static final Duration TO_COMPLETE = Duration.ofSeconds(2);

    private final Session session;
    private final Format format;
    private final Streams streams;
    private final Warnings warnings;
    private final Thread thread = Thread.currentThread();
    private boolean isRunning;
    private int controlCs;

    Shell(Session session, Format format, Streams streams, Warnings warnings) {
        this.session = session;
        this.format = format;
        this.streams = streams;
        this.warnings = warnings;
    }

    /** Returns the exit code. */
    int run() throws IOException {
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        return run(TerminalBuilder.builder().system(true), Path.of(home, ".mullion_history"), TO_COMPLETE);
    }

    int run(TerminalBuilder terminal, Path history, Duration toComplete) throws IOException {
        streams.report(Main.version() + ". End a statement with a semicolon, or type help.");
        try (Prompt prompt = new Prompt(terminal.encoding(UTF_8).build(), session, history, toComplete)) {
            prompt.onControlC(this::stopStatement);
            for (Optional<String> typed = prompt.read();
                    typed.isPresent() && !thread.isInterrupted();
                    typed = prompt.read()) {
                if (ShellWord.of(typed.get()).equals(Optional.of(ShellWord.HELP))) {
                    streams.report(HELP);
                } else if (!execute(typed.get())) {
                    break;
                }
            }
        }
        return thread.isInterrupted() ? ExitCode.INTERRUPTED : ExitCode.SUCCESS;
    }

    /** Returns whether the shell goes on. */
    private boolean execute(String statements) throws IOException {
        ScriptRun run = new ScriptRun(session, format.writer(streams.out()), streams, warnings, false);
        setRunning(true);
        try {
            run.run(
                    new StatementReader(new ByteArrayInputStream(statements.getBytes(UTF_8)), false),
                    took -> streams.report("Took " + Figures.time(took) + "."));
        } catch (MullionException tooLong) {
            streams.report(tooLong.getMessage());
        } finally {
            setRunning(false);
        }
        return !run.hasLeft() && !thread.isInterrupted();
    }

    /** An interrupt that no Ctrl-C has caused comes from SIGTERM, and stays. */
    private synchronized void setRunning(boolean running) {
        if (controlCs > 0) {
            Thread.interrupted();
        }
        controlCs = 0;
        isRunning = running;
    }

    private synchronized void stopStatement() {
        if (!isRunning) {
            return;
        }
        controlCs++;
        if (controlCs == 1) {
            streams.err().println(); // The terminal has shown ^C.
            thread.interrupt();
        } else if (controlCs == 2) {
            streams.report("The statement is stopping. Ctrl-C once more ends Mullion at once.");
        } else {
            Runtime.getRuntime().halt(ExitCode.INTERRUPTED);
        }
    }
}
