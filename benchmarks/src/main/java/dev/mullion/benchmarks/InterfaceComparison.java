package dev.mullion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run interfaces}. */
@Command(
        name = "benchmarks/run interfaces",
        showDefaultValues = true,
        sortOptions = false,
        description = {
            "Times each feature through each interface that has it, at three sizes, beside the best peer.",
            "It checks that the answers agree, and shows how the time follows the rows and the threads."
        })
public final class InterfaceComparison implements Callable<Integer> {
    private static final String SUITE = "interfaces";
    private static final int MEDIUM_RUNS = 3;

    @Option(names = "--through", split = ",", paramLabel = "INTERFACE", description = "The interfaces to time.")
    private List<Interface> interfaces = List.of(Interface.values());

    @Option(names = "--sizes", split = ",", paramLabel = "ROWS", description = "The sizes to time.")
    private List<Size> sizes = List.of(Size.values());

    @Option(names = "-k", paramLabel = "TEXT", description = "Only the features whose name contains this.")
    private String part = "";

    @Option(
            names = "--reuse-peers",
            description = "Take the peers' times and answers from their last run, if there was one.")
    private boolean reusePeers;

    @Option(
            names = "--python",
            defaultValue = "${env:PYSPARK_PYTHON:-python3}",
            description = "A Python with PySpark 4.1, by default PYSPARK_PYTHON. Without one, pyspark is left out.")
    private String python = "";

    @Option(names = "--cache", paramLabel = "FOLDER", description = "Where the data is kept.")
    private Path cache = SuiteData.USUAL_CACHE;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    private final Suite features = Suite.load(SUITE);

    /** One turn of a peer serves all the interfaces that are compared with it. */
    private final Map<Turn, Map<String, Measurement>> turns = new HashMap<>();

    private record Turn(Interface through, Engine engine) {}

    private InterfaceComparison() throws IOException {}

    public static void main(String[] arguments) throws IOException {
        InterfaceComparison command = new InterfaceComparison();
        System.exit(Commands.execute(command, command.out, arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Interface> wanted = interfaces.stream()
                .filter(through -> !chosen(through).isEmpty())
                .toList();
        if (wanted.isEmpty()) {
            throw new IOException("No feature of these interfaces has '" + part + "' in its name.");
        }
        SuiteData.make(features, data());
        boolean allAgree = true;
        for (Interface through : wanted) {
            out.printf("%n%s%n", through.title);
            if (through == Interface.PYSPARK
                    && PySparkServers.findClient(python, data()).isEmpty()) {
                out.println("Left out, because " + python + " has no PySpark. Name another with --python.");
            } else {
                allAgree &= compare(through);
            }
        }
        return allAgree ? 0 : 1;
    }

    /** Prints the interface's report, and says whether all answers agree. */
    private boolean compare(Interface through) throws IOException, InterruptedException {
        Map<String, Measurement> own = measure(through, Engine.MULLION, sizes);
        Map<String, Measurement> peers = measure(through.on(through.peer), through.peer, sizes);
        Map<String, List<Measurement>> results = new LinkedHashMap<>();
        own.forEach((query, measurement) ->
                results.put(query, List.of(measurement, peers.getOrDefault(query, Measurement.FAILED))));
        Report report = new Report(List.of(Engine.MULLION, through.peer), results, 0);
        report.print(out);
        if (through != Interface.SQL && through != Interface.DATASTREAM) {
            return report.wrong().isEmpty(); // The others run the operators of SQL.
        }
        Map<String, Measurement> oneThread =
                sizes.contains(Size.LARGE) ? measure(through, Engine.MULLION1, List.of(Size.LARGE)) : Map.of();
        out.println();
        new Scaling(own, oneThread).print(out, chosen(through));
        List<String> wrong = oneThread.entrySet().stream()
                .filter(alone -> !alone.getValue().agreesWith(own.getOrDefault(alone.getKey(), Measurement.FAILED)))
                .map(Map.Entry::getKey)
                .toList();
        wrong.forEach(query -> out.println("Wrong or failed on one thread: " + query));
        return report.wrong().isEmpty() && wrong.isEmpty();
    }

    private Map<String, Measurement> measure(Interface through, Engine engine, List<Size> wanted)
            throws IOException, InterruptedException {
        Turn turn = new Turn(through, engine);
        Map<String, Measurement> measured = turns.get(turn);
        if (measured == null) {
            measured = switch (through) {
                case SQL, CLI -> measure(turn, new ProcessBuilder(engine.prepareSql()), wanted);
                case DATAFRAME -> measure(turn, new ProcessBuilder(Engine.prepareFrames()), wanted);
                case DATASTREAM -> measure(turn, new ProcessBuilder(engine.prepareJobs()), wanted);
                case PYSPARK -> {
                    PySparkServers servers =
                            PySparkServers.findClient(python, data()).orElseThrow();
                    servers.prepareMullion();
                    try (PySparkServers.Server server = servers.start(engine)) {
                        yield measure(turn, servers.client(server.port()), wanted);
                    }
                }
            };
            turns.put(turn, measured);
        }
        return measured;
    }

    private Map<String, Measurement> measure(Turn turn, ProcessBuilder command, List<Size> wanted)
            throws IOException, InterruptedException {
        Map<String, Measurement> measured = new LinkedHashMap<>();
        try (Trial trial = new Trial(turn.engine, command, turn.through.suite(features, turn.engine), data())) {
            for (Size size : wanted) {
                for (String feature : chosen(turn.through)) {
                    String name = turn.through + "-" + size.of(feature);
                    String statement = turn.through.statement(features, turn.engine, feature, size.rows);
                    int runs = runs(turn.through, size);
                    measured.put(
                            size.of(feature),
                            reusePeers && turn.engine == turn.through.peer
                                    ? trial.reuse(name, statement, runs)
                                    : trial.measure(name, statement, runs));
                }
            }
        }
        return measured;
    }

    /** A launch has nothing to warm up, and the setup has warmed the DataStream jobs, so there the first run counts. */
    private static int runs(Interface through, Size size) {
        boolean firstCounts = through == Interface.CLI || through == Interface.DATASTREAM;
        return switch (size) {
            case SMALL -> through.smallRuns;
            case MEDIUM -> firstCounts ? 0 : MEDIUM_RUNS;
            case LARGE -> firstCounts ? 0 : 1;
        };
    }

    private List<String> chosen(Interface through) {
        return through.features(features).stream()
                .filter(name -> name.contains(part))
                .toList();
    }

    private Path data() {
        return cache.resolve("data").resolve(SUITE).toAbsolutePath();
    }
}
