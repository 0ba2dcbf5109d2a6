package dev.mullion.cli.shell;

import dev.mullion.Session;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;

/** Reads statements from a person, who can edit them over several lines. */
public final class Prompt implements AutoCloseable {
    private final Terminal terminal;
    private final LineReader reader;
    private final Completion completion;

    /** @param patience for how long Tab looks for names */
    public Prompt(Terminal terminal, Session session, Path historyFile, Duration patience) {
        this.terminal = terminal;
        completion = new Completion(session, patience);
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("mullion")
                .parser(new TypedText())
                .completer(completion)
                .history(new PrivateHistory())
                .variable(LineReader.HISTORY_FILE, historyFile)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                // In SQL, ! and \ mean what they say.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .build();
    }

    /** One or more whole statements, or a word for the shell. It is empty after Ctrl-C, and absent after Ctrl-D. */
    public Optional<String> read() {
        try {
            String text = reader.readLine("mullion> ");
            completion.remember(text);
            return Optional.of(text);
        } catch (UserInterruptException dropped) {
            return Optional.of("");
        } catch (EndOfFileException | IllegalStateException | IOError ended) { // SIGTERM and SIGHUP close the terminal.
            return Optional.empty();
        }
    }

    /** Says what Ctrl-C does while no prompt is shown. */
    public void onControlC(Runnable action) {
        terminal.handle(Terminal.Signal.INT, signal -> action.run());
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
