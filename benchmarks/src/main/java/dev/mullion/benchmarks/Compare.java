package dev.mullion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.cluster.LocalCluster;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        showDefaultValues = true,
        sortOptions = false,
        description = {
            "Times engines on the same files, one after the other, and checks that their answers agree.",
            "The first run makes the data, and the first with Spark or Flink fetches it.",
            "benchmarks/run interfaces times each feature through each interface, at three sizes.",
            "benchmarks/run kafka starts a broker, and times a job from topic to topic beside Flink.",
            "benchmarks/run pyspark times the PySpark client on Mullion and on a Spark Connect server.",
            "benchmarks/run latency and benchmarks/run memory measure a stream on Mullion alone."
        })
public final class Compare implements Callable<Integer> {
    @Parameters(
            paramLabel = "SUITE",
            showDefaultValue = Visibility.NEVER,
            description =
                    "time, varied, files, start, stream, lambda, functions, tpch, tpcds, or a .toml file of your own.")
    private String suiteName = "";

    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "ENGINE",
            showDefaultValue = Visibility.NEVER,
            description =
                    "Of ${COMPLETION-CANDIDATES}. The first is compared with the others. Each suite has a default.")
    private @Nullable List<Engine> chosenEngines;

    @Option(
            names = "-k",
            paramLabel = "TEXT",
            showDefaultValue = Visibility.NEVER,
            description = "Only the queries whose name contains this.")
    private String part = "";

    @Option(
            names = "--runs",
            showDefaultValue = Visibility.NEVER,
            description = "Counted runs, after one that warms up. With 0, that one counts. Most suites have 3.")
    private @Nullable Integer runs;

    @Option(names = "--at-least", paramLabel = "RATIO", description = "Fail below this mean speed-up.")
    private double atLeast;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            description = "The size of tpch or tpcds, in about gigabytes of text.")
    private BigDecimal scale = BigDecimal.ONE;

    @Option(
            names = "--reuse-peers",
            description = "Take the peers' times and answers from their last run, if there was one.")
    private boolean reusePeers;

    @Option(
            names = "--cluster",
            description = "Start a Flink cluster on this machine, and run the SQL of Mullion and of Flink there.")
    private boolean onCluster;

    @Option(names = "--time-limit", paramLabel = "SECONDS", description = "A statement that takes longer has failed.")
    private long timeLimit = EngineProcess.USUAL_TIME_LIMIT.toSeconds();

    @Option(names = "--cache", paramLabel = "FOLDER", description = "Where the data is kept.")
    private Path cache = SuiteData.USUAL_CACHE;

    @Option(
            names = "--chart",
            paramLabel = "FILE.svg",
            showDefaultValue = Visibility.NEVER,
            description = "Also draw each query's speed-up over the best peer.")
    private @Nullable Path chart;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final PrintWriter out;

    private Compare(PrintWriter out) {
        this.out = out;
    }

    public static void main(String[] arguments) {
        System.exit(run(new PrintWriter(System.out, true, UTF_8), arguments));
    }

    /** The exit status, which is 0 if all answers agree and the speed-up is enough. */
    static int run(PrintWriter out, String... arguments) {
        return Commands.execute(new Compare(out), out, arguments);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        boolean isTpc = TpcSuite.isNamed(suiteName);
        String size = scale.stripTrailingZeros().toPlainString();
        Path data = cache.resolve("data")
                .resolve(
                        isTpc
                                ? suiteName + "-" + size
                                : new File(suiteName).getName().replaceFirst("\\.toml$", ""));
        Suite suite = isTpc
                ? TpcSuite.load(suiteName, size, data)
                : suiteName.equals(FunctionSuite.NAME) ? FunctionSuite.load(data, out) : Suite.load(suiteName);
        List<String> queries = suite.query().keySet().stream()
                .filter(query -> query.contains(part))
                .toList();
        if (queries.isEmpty()) {
            throw new IOException("No query's name contains '" + part + "'. They are "
                    + suite.query().keySet() + ".");
        }
        if (onCluster && suite.jobs()) {
            throw new IOException("Only suites of SQL run on a cluster.");
        }
        if (chart != null && (chosenEngines == null ? suite.engines() : chosenEngines).size() < 2) {
            throw new IOException("A chart needs a peer among the --engines.");
        }
        SuiteData.make(suite, data);
        Report report = measure(suite, data, queries, runs == null ? suite.countedRuns() : runs, (query, sql) -> sql);
        if (isTpc) {
            report = withTiesBroken(report, suite, data);
        }
        report.print(out);
        if (chart != null) {
            Chart.write(report, String.valueOf(data.getFileName()), chart);
        }
        return report.wrong().isEmpty() && report.meanSpeedUp() >= atLeast ? 0 : 1;
    }

    /** @param rewrite gives the text to run, from a query's name and its text */
    private Report measure(Suite suite, Path data, List<String> queries, int counted, BinaryOperator<String> rewrite)
            throws IOException, InterruptedException {
        List<Engine> engines = chosenEngines == null ? suite.engines() : chosenEngines;
        Map<String, List<Measurement>> results = new LinkedHashMap<>();
        for (Engine engine : engines) {
            try (LocalCluster cluster = onCluster && engine != Engine.LOCAL ? Engine.startCluster() : null;
                    Trial trial = new Trial(engine, suite, data, cluster, Duration.ofSeconds(timeLimit))) {
                for (String query : queries) {
                    String written = suite.sqlFor(engine, query);
                    String sql = rewrite.apply(query, written);
                    String name = sql.equals(written) ? query : query + "-sorted";
                    results.computeIfAbsent(query, first -> new ArrayList<>())
                            .add(
                                    reusePeers && engine != engines.getFirst()
                                            ? trial.reuse(name, sql, counted)
                                            : trial.measure(name, sql, counted));
                }
            }
        }
        return new Report(engines, results, suite.tolerance());
    }

    /** Where the engines gave different rows, they are asked again for a full order. The times stay as they are. */
    private Report withTiesBroken(Report report, Suite suite, Path data) throws IOException, InterruptedException {
        Map<String, List<Measurement>> results = new LinkedHashMap<>(report.results());
        Map<String, Integer> widths = new LinkedHashMap<>();
        for (String query : report.wrong()) {
            List<Measurement> answers = results.getOrDefault(query, List.of());
            if (answers.stream().noneMatch(answer -> answer.rows().isEmpty())) {
                widths.put(query, answers.getFirst().rows().get(0).size());
            }
        }
        if (widths.isEmpty()) {
            return report;
        }
        out.println("Compared with all columns added to the ORDER BY: " + String.join(" ", widths.keySet()));
        measure(
                        suite,
                        data,
                        List.copyOf(widths.keySet()),
                        0,
                        (query, sql) -> Ties.broken(sql, widths.getOrDefault(query, 0)))
                .results()
                .forEach((query, sorted) -> results.merge(query, sorted, Measurement::withRowsOf));
        return new Report(report.engines(), results, report.tolerance());
    }
}
