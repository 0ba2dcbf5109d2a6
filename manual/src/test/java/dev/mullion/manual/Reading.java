package dev.mullion.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.mullion.Result;
import dev.mullion.Session;
import dev.mullion.cli.output.Format;
import dev.mullion.cli.script.StatementReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows one page as its reader would: in one session, and in a folder that holds only the examples. */
final class Reading implements AutoCloseable {
    static final List<String> LANGUAGES = List.of("sql", "java", "python", "sh");

    private static final String CLASS_PATH = "java.class.path";

    private final String classPath = System.getProperty(CLASS_PATH);
    private final Session session;

    Reading() throws IOException {
        Path folder = Path.of("").toAbsolutePath();
        assertThat(folder).as("the folder to empty").endsWithRaw(Path.of("manual/target/samples"));
        MoreFiles.deleteDirectoryContents(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        Path examples = Files.createDirectory(folder.resolve("examples"));
        try (Stream<Path> files = Files.list(Page.ROOT.resolve("examples"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, examples.resolve(file.getFileName()));
            }
        }
        Shell.install();
        session = Session.builder().create();
    }

    /** A job for a cluster uploads the class path, which takes several times as long with these libraries. */
    void shortenClassPath() {
        System.setProperty(
                CLASS_PATH,
                Stream.of(classPath.split(File.pathSeparator))
                        .filter(entry -> !entry.matches(".*/(hadoop|hive|awssdk|bytebuddy)/.*-[0-9.]+(-core)?\\.jar"))
                        .collect(Collectors.joining(File.pathSeparator)));
    }

    /** Fails if the step does, or if it prints something else than the page shows. */
    void follow(Sample step) throws Exception {
        PrintStream usual = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        int exitCode;
        try {
            exitCode = run(step);
        } finally {
            System.setOut(usual);
        }
        String output = printed.toString(UTF_8);
        if (step.output() != null) {
            assertThat(output.strip()).isEqualTo(step.output().strip());
        } else {
            assertThat(exitCode).as("the exit code after%n%s", output).isZero();
        }
    }

    private int run(Sample step) throws Exception {
        if (step.file() != null) {
            Files.writeString(Path.of(step.file()), step.code());
            return 0;
        }
        switch (step.language()) {
            case "sql" -> runSql(step.code());
            case "java" -> JavaSamples.run(step, session);
            case "python" -> {
                Files.writeString(Path.of("sample.py"), step.code());
                boolean hasServer = step.code().contains(".remote(");
                return Shell.run((hasServer ? "\"$PYSPARK_PYTHON\"" : "bin/mullion submit") + " sample.py");
            }
            default -> {
                if (!step.code().contains("mullion serve")) {
                    return Shell.run(step.code());
                }
                Server.serve(step.code());
            }
        }
        return 0;
    }

    private void runSql(String code) throws IOException {
        StatementReader script = new StatementReader(new ByteArrayInputStream(code.getBytes(UTF_8)), false);
        for (var next = script.next(); next.isPresent(); next = script.next()) {
            Result result = session.execute(next.get().text());
            if (result.kind() != Result.Kind.CONFIRMATION) {
                Format.TABLE.writer(System.out).write(result);
            }
        }
    }

    @Override
    public void close() {
        System.setProperty(CLASS_PATH, classPath);
        session.close();
    }
}
