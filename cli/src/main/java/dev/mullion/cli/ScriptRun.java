package dev.mullion.cli;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.Result;
import dev.mullion.Session;
import dev.mullion.cli.output.ResultWriter;
import dev.mullion.cli.script.ScriptErrors;
import dev.mullion.cli.script.ScriptStatement;
import dev.mullion.cli.script.StatementReader;
import dev.mullion.columns.error.MullionException;
import dev.mullion.engine.watch.Watchers;
import dev.mullion.session.Faults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs a script's statements in turn, and tells of their results, warnings and errors. */
final class ScriptRun {
    private final Session session;
    private final ResultWriter writer;
    private final Streams streams;
    private final Warnings warnings;
    private final boolean continueOnError;
    private final ScriptErrors errors = new ScriptErrors();
    private boolean hasLeft;

    ScriptRun(Session session, ResultWriter writer, Streams streams, Warnings warnings, boolean continueOnError) {
        this.session = session;
        this.writer = writer;
        this.streams = streams;
        this.warnings = warnings;
        this.continueOnError = continueOnError;
    }

    /** Returns the exit code. An exception is a failure to read the script. */
    int run(StatementReader script) throws IOException {
        return run(script, took -> {});
    }

    /** As {@link #run(StatementReader)}, and gives the time of each statement that succeeds. */
    @CanIgnoreReturnValue
    int run(StatementReader script, Consumer<Duration> timing) throws IOException {
        int exitCode = ExitCode.SUCCESS;
        for (Optional<ScriptStatement> next = script.next(); next.isPresent(); next = script.next()) {
            hasLeft = next.get().isExit() && !writer.answersEveryStatement();
            if (hasLeft) {
                break;
            }
            long start = System.nanoTime();
            try {
                if (succeeds(next.get())) {
                    timing.accept(Duration.ofNanos(System.nanoTime() - start));
                } else {
                    exitCode = ExitCode.FAILURE;
                }
            } catch (IOException unwritable) {
                return outputFailed(unwritable);
            }
            if (Thread.currentThread().isInterrupted()) {
                return ExitCode.INTERRUPTED;
            }
            if (exitCode == ExitCode.FAILURE && !continueOnError) {
                break;
            }
        }
        return exitCode;
    }

    /** Whether the script has ended with EXIT or QUIT. */
    boolean hasLeft() {
        return hasLeft;
    }

    private boolean succeeds(ScriptStatement statement) throws IOException {
        try {
            String text = statement.text();
            errors.remember(text, statement.start());
            try (Watchers.Watch ignored = Watchers.naming(text)) {
                Result result = session.execute(text);
                warnings.ended(result.commandReport());
                if (result.kind() != Result.Kind.CONFIRMATION || writer.answersEveryStatement()) {
                    warnings.ended(writer.write(result));
                }
            }
            return true;
        } catch (UncheckedIOException unwritable) {
            throw unwritable.getCause();
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
            MullionException error = Faults.name(failure);
            boolean stopped = error.condition().equals(Faults.CANCELED);
            streams.report(stopped ? error.reason() : errors.message(error, statement.start()));
            writer.writeError(error.condition().name(), error.getMessage());
            return false;
        }
    }

    private int outputFailed(IOException failure) {
        // Java has no other sign of EPIPE than the C library's words, which the launcher keeps in English.
        if ("Broken pipe".equals(failure.getMessage())) {
            return ExitCode.CLOSED_PIPE;
        }
        streams.report("Cannot write the output: " + failure.getMessage());
        return ExitCode.FAILURE;
    }
}
