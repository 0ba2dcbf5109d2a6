package dev.mullion.cli;

import dev.mullion.cli.output.TerminalText;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** The three standard streams. Output is no {@link PrintStream}, which would hide a closed pipe or a full disk. */
record Streams(InputStream in, OutputStream out, PrintStream err, Terminal terminal) {
    Streams(InputStream in, OutputStream out, PrintStream err) {
        this(in, out, err, Terminal.NONE);
    }
    /** Writes a message, which may quote data, to standard error. */
    void report(String message) {
        err.println(TerminalText.lines(message));
    }

    /** Tells of something that is no error. */
    void note(String notice) {
        report("Note: " + notice);
    }
}
