package dev.mullion.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.cli.InProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** Runs commands in the working folder, where {@code bin/mullion} starts the classes under test. */
final class Shell {
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    /** All that is on the PATH, so that no sample installs or fetches anything. */
    private static final List<String> PROGRAMS = List.of("cat", "grep", "head", "ls", "mkdir", "sh", "sort", "wc");

    private static final String LAUNCHER = """
        #!/bin/bash
        if [[ $1 == run ]]; then shift; else set -- dev.mullion.cli.Main "$@"; fi
        exec '%s' -XX:+UseParallelGC -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -Duser.timezone=UTC \\
          $JAVA_OPTS "$@"
        """.formatted(JAVA);

    private Shell() {}

    static void install() throws IOException {
        Path bin = Files.createDirectories(Path.of("bin"));
        Files.setPosixFilePermissions(
                Files.writeString(bin.resolve("mullion"), LAUNCHER), PosixFilePermissions.fromString("rwx------"));
        for (String program : PROGRAMS) {
            Path file = Stream.of("/bin", "/usr/bin")
                    .map(folder -> Path.of(folder, program))
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow();
            Files.createSymbolicLink(bin.resolve(program), file);
        }
    }

    /** Whether it is one {@code mullion sql} and no more, outside its quotes. */
    static boolean runsInProcess(String command) {
        return command.replaceAll("\"(\\\\.|[^\"\\\\])*+\"|'[^']*'|#.*", "").matches("(bin/)?mullion sql [^|<>;&]*");
    }

    /** Writes both output and errors to {@link System#out}, and returns the exit code. */
    static int run(String command) throws IOException, InterruptedException {
        if (runsInProcess(command)) {
            byte[] printed = start("printf '%s\\0' " + command).getInputStream().readAllBytes();
            List<String> words = List.of(new String(printed, UTF_8).split("\0"));
            return InProcess.run(words.subList(1, words.size()));
        }
        Path log = Path.of("bin/log");
        Process process = builder(command).redirectOutput(log.toFile()).start();
        try {
            process.getOutputStream().close();
            return process.waitFor();
        } finally {
            stop(process);
            System.out.print(Files.readString(log));
        }
    }

    static Process start(String command) throws IOException {
        return builder(command).start();
    }

    static void stop(Process process) {
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
        process.onExit().join();
    }

    private static ProcessBuilder builder(String command) {
        ProcessBuilder builder = new ProcessBuilder("/bin/bash", "-c", command).redirectErrorStream(true);
        builder.environment().put("PATH", Path.of("bin").toAbsolutePath().toString());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return builder;
    }
}
