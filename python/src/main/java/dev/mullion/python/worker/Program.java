package dev.mullion.python.worker;

import dev.mullion.columns.error.Notices;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Unpacks the worker's Python files, and starts Python on them. */
final class Program {
    private static final String PACKAGE = "mullion_worker";
    private static final List<String> MODULES = List.of(
            "__init__",
            "channel",
            "grouped",
            "kinds",
            "main",
            "process",
            "scalar",
            "server",
            "sinks",
            "tables",
            "task",
            "uploads",
            "values",
            "vectors",
            "with_arrow",
            "with_pandas");
    private static final String BOOT =
            "import sys; sys.path.append(sys.argv[1]); from mullion_worker.main import main; main(*sys.argv[1:])";

    private Program() {}

    /** {@code home} is an empty folder that lasts as long as the process. */
    static Process start(Launch launch, Path home) throws IOException {
        Path sources = Files.createDirectory(home.resolve(PACKAGE));
        for (String module : MODULES) {
            try (InputStream source = Program.class.getResourceAsStream(PACKAGE + "/" + module + ".py")) {
                Files.copy(Objects.requireNonNull(source, module), sources.resolve(module + ".py"));
            }
        }
        Path uploads = launch.uploads().place(home.resolve("uploads")).toAbsolutePath();
        ProcessBuilder builder = new ProcessBuilder(launch.program(), "-c", BOOT, home.toString(), uploads.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        // There is a worker for each core already.
        builder.environment().putIfAbsent("OMP_NUM_THREADS", "1");
        // As in Spark, so that hash() of a string is the same in all workers.
        builder.environment().putIfAbsent("PYTHONHASHSEED", "0");
        builder.environment().putAll(launch.variables());
        return builder.start();
    }

    static void remove(Path home) {
        try (Stream<Path> tree = Files.walk(home)) {
            for (Path path : tree.toList().reversed()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException | UncheckedIOException e) {
            if (Files.exists(home)) {
                Notices.tell("A Python worker's folder, %s, could not be deleted: %s", home, e);
            }
        }
    }
}
