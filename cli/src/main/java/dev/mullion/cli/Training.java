package dev.mullion.cli;

import dev.mullion.cli.output.Format;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs typical statements from the project's root, so that the JVM records which classes they load and which code is hot. */
public final class Training {
    static final Path FOLDER = Path.of("cli/src/main/training");
    static final Streams SILENT =
            new Streams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);

    /** The JIT needs a loop to run again after it has profiled it. */
    private static final int HEAVY_ROUNDS = 3;

    private Training() {}

    /** Takes an empty folder to write in. */
    public static void main(String[] arguments) {
        Path scratch = Path.of(arguments[0]);
        for (Path script : List.of(Path.of("examples/visits.sql"), FOLDER.resolve("typical.sql"))) {
            for (Format format : Format.values()) {
                sql("--format", format.name(), script.toString());
            }
        }
        for (String file : List.of("visits.csv", "visits.parquet")) {
            sql("--output", scratch.resolve(file).toString(), "-e", "SELECT * FROM 'examples/visits.csv'");
        }
        String warehouse = "spark.sql.warehouse.dir=" + scratch.resolve("warehouse");
        sql("--conf", warehouse, FOLDER.resolve("tables.sql").toString());
        for (int round = 0; round < HEAVY_ROUNDS; round++) {
            sql("--conf", warehouse, FOLDER.resolve("heavy.sql").toString());
        }
        // As Main does, since exiting loads the JDK's logging classes.
        System.exit(ExitCode.SUCCESS);
    }

    private static void sql(String... arguments) {
        int status = Main.run(
                SILENT, Stream.concat(Stream.of("sql"), Stream.of(arguments)).toArray(String[]::new));
        if (status != ExitCode.SUCCESS) {
            System.exit(status);
        }
    }
}
