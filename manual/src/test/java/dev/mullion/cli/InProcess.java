package dev.mullion.cli;

import java.io.InputStream;
import java.util.List;

/** Lends the command line to the manual's tests, which spares them a JVM for each command. */
public final class InProcess {
    private InProcess() {}

    /** Writes both output and errors to {@link System#out}, and returns the exit code. */
    public static int run(List<String> arguments) {
        return Main.run(
                new Streams(InputStream.nullInputStream(), System.out, System.out), arguments.toArray(String[]::new));
    }
}
