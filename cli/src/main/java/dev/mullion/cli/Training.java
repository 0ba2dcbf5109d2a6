package dev.mullion.cli;

import dev.mullion.cli.output.Format;
import java.io.InputStream;
import java.io.OutputStream;

/** Runs the scripts that it is given in every format, so that the JVM records what a typical start loads. */
public final class Training {
    private Training() {}

    public static void main(String[] scripts) {
        Streams streams = new Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);
        for (String script : scripts) {
            for (Format format : Format.values()) {
                Main.run(streams, "sql", "--continue-on-error", "--format", format.name(), script);
            }
        }
        // As Main does, since exiting loads the JDK's logging classes.
        System.exit(ExitCode.SUCCESS);
    }
}
