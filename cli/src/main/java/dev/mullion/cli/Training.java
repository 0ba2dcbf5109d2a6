package dev.mullion.cli;

import dev.mullion.cli.output.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the scripts that it is given in every format, so that the JVM records what a typical start loads. */
public final class Training {
    private Training() {}

    public static void main(String[] scripts) throws IOException {
        Streams streams = new Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);
        for (String script : scripts) {
            for (Format format : Format.values()) {
                Main.run(streams, "sql", "--continue-on-error", "--format", format.name(), script);
            }
        }
        for (String extension : List.of(".csv", ".parquet")) {
            Path file = Files.createTempFile("mullion-training", extension);
            Main.run(streams, "sql", "--output", file.toString(), "-e", "SELECT * FROM 'examples/visits.csv'");
            Files.delete(file);
        }
        // As Main does, since exiting loads the JDK's logging classes.
        System.exit(ExitCode.SUCCESS);
    }
}
