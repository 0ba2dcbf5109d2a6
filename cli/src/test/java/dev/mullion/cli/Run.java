package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** One run of the command line, inside this process. */
record Run(int exitCode, String out, String err) {
    static Run of(String... arguments) {
        return withInput(new byte[0], arguments);
    }

    static Run withInput(String input, String... arguments) {
        return withInput(input.getBytes(UTF_8), arguments);
    }

    static Run withInput(byte[] input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = new Streams(new ByteArrayInputStream(input), out, new PrintStream(err, true, UTF_8));
        int exitCode = Main.run(streams, arguments);
        return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }

    static Run sql(String format, String script) {
        return of("sql", "--format", format, "-e", script);
    }

    static Run success(String out) {
        return new Run(0, out, "");
    }
}
