package dev.mullion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run pyspark}. Its workloads are in benchmarks/pyspark. */
@Command(
        name = "benchmarks/run pyspark",
        sortOptions = false,
        description =
                "Times the same PySpark client on Mullion and on a Spark Connect server, and compares the answers.")
public final class PySparkComparison implements Callable<Integer> {
    private static final List<Engine> ENGINES = List.of(Engine.MULLION, Engine.SPARK);
    private static final String JOBS = "jobs";
    private static final List<String> WORKLOADS =
            List.of("trivial_x100", JOBS, "pandas_scalar", "pandas_grouped", "to_pandas");

    @Option(
            names = "--python",
            defaultValue = "${env:PYSPARK_PYTHON:-python3}",
            description = "A Python whose PySpark 4.1 comes with Spark. The default is PYSPARK_PYTHON, or python3.")
    private String python = "";

    @Option(names = "--spark-java", description = "The JDK for Spark, 17 or 21. The default is java on the PATH.")
    private @Nullable Path sparkJava;

    @Option(names = "-k", paramLabel = "TEXT", description = "Only the workloads whose name contains this.")
    private String part = "";

    @Option(
            names = "--runs",
            description =
                    "Counted runs, after one that warms up: 3, and at most 1 of jobs and launch_submit. With 0, the first counts.")
    private int runs = 3;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final Map<String, List<Measurement>> results = new LinkedHashMap<>();

    private PySparkComparison() {}

    public static void main(String[] arguments) {
        System.exit(Commands.execute(new PySparkComparison(), arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        List<String> workloads = new ArrayList<>(
                WORKLOADS.stream().filter(name -> name.contains(part)).toList());
        if (!Files.isDirectory(PySparkServers.ROOT.resolve("../shared/data")) && workloads.remove(JOBS)) {
            out.println("There is no ../shared/data, so jobs is left out.");
        }
        PySparkServers servers =
                PySparkServers.find(python, sparkJava, Files.createTempDirectory("pyspark-comparison"));
        servers.prepareMullion();
        try (EngineProcess client = new EngineProcess(servers.client(0), servers.log("data"))) {
            client.run("make_data");
        }
        for (Engine engine : ENGINES) {
            measure(engine, servers, workloads);
        }
        if (results.isEmpty()) {
            out.println("No workload's name contains '" + part + "'.");
            return 1;
        }
        Report report = new Report(ENGINES, results, 0);
        report.print(out);
        if (!report.wrong().isEmpty()) {
            out.println("The logs are in " + servers.folder() + ".");
            return 1;
        }
        Folders.delete(servers.folder());
        return 0;
    }

    private void measure(Engine engine, PySparkServers servers, List<String> workloads) throws IOException {
        measure("launch_serve", runs, () -> {
            long start = System.nanoTime();
            try (Served served = Served.start(engine, servers)) {
                return since(start, served.client().run("launch"));
            }
        });
        measure("launch_submit", Math.min(runs, 1), () -> {
            long start = System.nanoTime();
            try (EngineProcess script = new EngineProcess(servers.submit(engine), servers.log(engine + "-submit"))) {
                return since(start, script.run(""));
            }
        });
        if (workloads.isEmpty()) {
            return;
        }
        try (Served served = Served.start(engine, servers)) {
            served.client().run("launch");
            for (String workload : workloads) {
                measure(workload, workload.equals(JOBS) ? Math.min(runs, 1) : runs, () -> {
                    long start = System.nanoTime();
                    return since(start, served.client().run(workload));
                });
            }
        }
    }

    /** Keeps the median of the counted runs. */
    private void measure(String name, int counted, Run run) {
        if (!name.contains(part)) {
            return;
        }
        List<Measurement> all = new ArrayList<>();
        Measurement median;
        try {
            while (all.size() <= counted) {
                all.add(run.measure());
            }
            List<Measurement> sorted = all.stream()
                    .skip(Math.min(counted, 1))
                    .sorted(Comparator.comparingDouble(Measurement::seconds))
                    .toList();
            median = sorted.get(sorted.size() / 2);
        } catch (IOException failure) {
            System.err.println(failure.getMessage());
            median = Measurement.FAILED;
        }
        results.computeIfAbsent(name, first -> new ArrayList<>()).add(median);
    }

    private static Measurement since(long start, JsonNode rows) {
        return new Measurement((System.nanoTime() - start) / 1e9, rows);
    }

    private interface Run {
        Measurement measure() throws IOException;
    }

    /** A server and its client, which start at the same time. */
    private record Served(PySparkServers.Server server, EngineProcess client) implements AutoCloseable {
        static Served start(Engine engine, PySparkServers servers) throws IOException {
            PySparkServers.Server server = servers.start(engine);
            try {
                return new Served(
                        server, new EngineProcess(servers.client(server.port()), servers.log(engine + "-client")));
            } catch (IOException noClient) {
                server.close();
                throw noClient;
            }
        }

        @Override
        public void close() throws IOException {
            try (server) {
                client.close();
            }
        }
    }
}
