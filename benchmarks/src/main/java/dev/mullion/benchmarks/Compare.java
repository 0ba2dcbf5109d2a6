package dev.mullion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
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
            "benchmarks/run latency and benchmarks/run memory measure a stream on Mullion alone."
        })
public final class Compare implements Callable<Integer> {
    @Parameters(
            paramLabel = "SUITE",
            showDefaultValue = Visibility.NEVER,
            description = "time, varied, start, stream, lambda, or a .toml file of your own.")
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

    @Option(names = "--cache", paramLabel = "FOLDER", description = "Where the data is kept.")
    private Path cache = Path.of(System.getProperty("user.home"), ".cache", "mullion-bench");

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
        return new CommandLine(new Compare(out))
                .setOut(out)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof IOException)) {
                        throw failure;
                    }
                    command.getErr().println(failure.getMessage());
                    return 1;
                })
                .execute(arguments);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Suite suite = Suite.load(suiteName);
        List<Engine> engines = chosenEngines == null ? suite.engines() : chosenEngines;
        Map<String, List<Measurement>> results = new LinkedHashMap<>();
        suite.query().keySet().stream()
                .filter(query -> query.contains(part))
                .forEach(query -> results.put(query, new ArrayList<>()));
        if (results.isEmpty()) {
            throw new IOException("No query's name contains '" + part + "'. They are "
                    + suite.query().keySet() + ".");
        }
        Path data = cache.resolve("data").resolve(new File(suiteName).getName().replaceFirst("\\.toml$", ""));
        SuiteData.make(suite, data);
        for (Engine engine : engines) {
            try (Trial trial = new Trial(engine, suite, data)) {
                for (Map.Entry<String, List<Measurement>> result : results.entrySet()) {
                    result.getValue().add(trial.measure(result.getKey(), runs == null ? suite.countedRuns() : runs));
                }
            }
        }
        Report report = new Report(engines, results);
        report.print(out);
        return report.wrong().isEmpty() && report.meanSpeedUp() >= atLeast ? 0 : 1;
    }
}
