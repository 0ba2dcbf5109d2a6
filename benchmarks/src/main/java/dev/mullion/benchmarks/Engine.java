package dev.mullion.benchmarks;

import dev.mullion.benchmarks.peer.DuckdbPeer;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The engines that can be timed. Peers run on this JVM. */
enum Engine {
    MULLION,
    DUCKDB,
    SPARK;

    private static final Path ROOT = Path.of(System.getProperty("mullion.root", "."));
    private static final String LAUNCHER = ROOT.resolve("bin/mullion").toString();
    private static final Path SPARK_PROJECT = ROOT.resolve("benchmarks/spark");

    /** Builds the engine if need be, and gives the command that starts it. */
    List<String> prepare() throws IOException, InterruptedException {
        return switch (this) {
            case MULLION -> {
                runToEnd(LAUNCHER, "sql", "-e", "SELECT 1");
                yield List.of(LAUNCHER, "sql", "--format", "json", "--continue-on-error");
            }
            case DUCKDB -> java(System.getProperty("java.class.path"), DuckdbPeer.class.getName(), List.of());
            case SPARK -> prepareSpark();
        };
    }

    private static List<String> prepareSpark() throws IOException, InterruptedException {
        runToEnd("mvn", "-q", "-Dquick", "-f", SPARK_PROJECT.toString(), "compile", "dependency:build-classpath");
        Path target = SPARK_PROJECT.resolve("target");
        String classpath =
                target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("classpath"));
        List<String> opens = Stream.of("java.lang", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar")
                .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                .toList();
        return java(classpath, DuckdbPeer.class.getPackageName() + ".SparkPeer", opens);
    }

    private static List<String> java(String classpath, String mainClass, List<String> options) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-Xmx12g", "--enable-native-access=ALL-UNNAMED", "-cp", classpath, mainClass));
        return command;
    }

    private static void runToEnd(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT)
                .start();
        if (process.waitFor() != 0) {
            throw new IOException("This command failed: " + String.join(" ", command));
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
