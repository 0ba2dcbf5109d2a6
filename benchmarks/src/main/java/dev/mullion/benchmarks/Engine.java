package dev.mullion.benchmarks;

import dev.mullion.benchmarks.peer.DuckdbPeer;
import dev.mullion.cluster.LocalCluster;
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
    /** Mullion on one thread. */
    MULLION1,
    /** Mullion in one process, also where the others run on a cluster. */
    LOCAL,
    DUCKDB,
    SPARK,
    FLINK,
    /** Flink at parallelism 1, which on few cores can be the faster. */
    FLINK1;

    private static final Path ROOT = Path.of(System.getProperty("mullion.root", "."));
    private static final String LAUNCHER = ROOT.resolve("bin/mullion").toString();
    private static final String OWN_CLASSPATH = System.getProperty("java.class.path");

    /** Builds the engine if need be, and gives the command that starts it for SQL. */
    List<String> prepareSql() throws IOException, InterruptedException {
        return switch (this) {
            case MULLION, MULLION1, LOCAL -> {
                runToEnd(LAUNCHER, "sql", "-e", "SELECT 1");
                yield List.of(
                        LAUNCHER,
                        "sql",
                        "--format",
                        "json",
                        "--continue-on-error",
                        "--conf",
                        "mullion.threads=" + parallelism());
            }
            case DUCKDB -> java(OWN_CLASSPATH, List.of(), "DuckdbPeer");
            case SPARK -> java(build("spark"), opens(), "SparkPeer");
            case FLINK, FLINK1 -> java(build("flink"), opens(), "FlinkSqlPeer", parallelism());
        };
    }

    /** As {@link #prepareSql}, for a client that sends its jobs to the cluster. */
    List<String> prepareSql(LocalCluster cluster) throws IOException, InterruptedException {
        List<String> more = switch (this) {
            case MULLION, MULLION1 ->
                List.of("--master", cluster.master(), "--conf", "parallelism.default=" + parallelism());
            case LOCAL -> List.of();
            case FLINK, FLINK1 -> List.of(String.valueOf(cluster.restPort()));
            case DUCKDB, SPARK -> throw new IOException(this + " does not run on a Flink cluster.");
        };
        return Stream.concat(prepareSql().stream(), more.stream()).toList();
    }

    /** A cluster with a slot for each core, which has Flink SQL's libraries as Flink's distribution does. */
    static LocalCluster startCluster() throws IOException, InterruptedException {
        int slots = Math.ceilDiv(Runtime.getRuntime().availableProcessors(), LocalCluster.TASK_MANAGERS);
        return LocalCluster.start(LocalCluster.Spec.of(slots, 4096).withLibraries(List.of(build("flink"))));
    }

    /** As {@link #prepareSql}, for DataStream jobs. All engines get the collector with the most throughput, and the same heap. */
    List<String> prepareJobs() throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(opens());
        // The first touch of a page can cost seconds for a gigabyte, which would fall on whichever job makes the heap
        // grow.
        options.addAll(List.of("-XX:+UseParallelGC", "-Xms6g", "-Xmn4g", "-XX:+AlwaysPreTouch"));
        return switch (this) {
            case MULLION, MULLION1, LOCAL -> java(OWN_CLASSPATH, options, "MullionJobsPeer", parallelism());
            case FLINK, FLINK1 -> java(build("flink"), options, "FlinkJobsPeer", parallelism());
            case DUCKDB, SPARK -> throw new IOException(this + " has no DataStream API.");
        };
    }

    /** The command of a program that embeds Mullion and calls its DataFrame API. */
    static List<String> prepareFrames() {
        return java(OWN_CLASSPATH, List.of("-XX:+UseParallelGC", "-Xms4g"), "MullionFramesPeer");
    }

    /** Runs a class of one of the peers' projects to its end. */
    static void runTool(String project, String main, String... arguments) throws IOException, InterruptedException {
        runToEnd(java(build(project), List.of(), main, arguments).toArray(String[]::new));
    }

    private String parallelism() {
        return String.valueOf(
                this == MULLION1 || this == FLINK1 ? 1 : Runtime.getRuntime().availableProcessors());
    }

    /** Builds a peer's project, and gives its class path. */
    private static String build(String peer) throws IOException, InterruptedException {
        Path project = ROOT.resolve("benchmarks").resolve(peer);
        runToEnd("mvn", "-q", "-Dquick", "-f", project.toString(), "compile", "dependency:build-classpath");
        Path target = project.resolve("target");
        return target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("classpath"));
    }

    private static List<String> opens() {
        return Stream.of("java.lang", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar")
                .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                .toList();
    }

    private static List<String> java(String classpath, List<String> options, String peer, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-Xmx12g", "--enable-native-access=ALL-UNNAMED", "-cp", classpath));
        command.add(DuckdbPeer.class.getPackageName() + "." + peer);
        command.addAll(List.of(arguments));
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
