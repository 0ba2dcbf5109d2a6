package dev.mullion.benchmarks;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The first engine beside the best of the others.
 *
 * @param results for each query, a measurement for each engine
 * @param tolerance by how much fractions may differ
 */
record Report(List<Engine> engines, Map<String, List<Measurement>> results, double tolerance) {
    private static final int LEAST_SHOWN = 20;

    /** The queries that an engine failed, or on which the engines differ. */
    List<String> wrong() {
        return results.entrySet().stream()
                .filter(result -> !result.getValue().stream()
                        .allMatch(other -> result.getValue().getFirst().agreesWith(other, tolerance)))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** For each query, the best peer's time over the first engine's. */
    Map<String, Double> speedUps() {
        Map<String, Double> speedUps = new LinkedHashMap<>();
        results.forEach((query, measurements) -> speedUps.put(query, speedUp(measurements)));
        return speedUps;
    }

    /** The geometric mean over the queries. */
    double meanSpeedUp() {
        return Math.exp(results.values().stream()
                .mapToDouble(measurements -> Math.log(speedUp(measurements)))
                .average()
                .orElseThrow());
    }

    void print(PrintWriter out) {
        out.printf(
                "%d cores, %s, Java %s, %s; seconds%n",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                Runtime.version().feature(),
                LocalDate.now(ZoneOffset.UTC));
        out.printf("%-28s", "");
        engines.forEach(engine -> out.printf("%10s", engine));
        out.println("  speed-up over the best peer");
        results.forEach((query, measurements) -> printRow(out, query, measurements));
        double worst =
                results.values().stream().mapToDouble(Report::speedUp).min().orElseThrow();
        out.printf(Locale.ROOT, "%s: geometric mean %.2fx, worst %.2fx%n", engines.getFirst(), meanSpeedUp(), worst);
        if (results.size() > 2 * LEAST_SHOWN) {
            out.println("The least speed-ups:");
            results.entrySet().stream()
                    .sorted(Comparator.comparingDouble(result -> speedUp(result.getValue())))
                    .limit(LEAST_SHOWN)
                    .forEach(result -> printRow(out, result.getKey(), result.getValue()));
        }
        List<String> empty = results.entrySet().stream()
                .filter(result -> result.getValue().getFirst().rows().equals(JsonNodeFactory.instance.arrayNode()))
                .map(Map.Entry::getKey)
                .toList();
        if (!empty.isEmpty()) {
            out.printf("%d of %d answers have no rows: %s%n", empty.size(), results.size(), String.join(" ", empty));
        }
        printWrong(out);
        out.flush();
    }

    private static void printRow(PrintWriter out, String query, List<Measurement> measurements) {
        out.printf("%-28s", query);
        measurements.forEach(measurement -> out.printf(Locale.ROOT, "%10.4f", measurement.seconds()));
        out.printf(Locale.ROOT, "%10.2fx%n", speedUp(measurements));
    }

    private void printWrong(PrintWriter out) {
        if (wrong().isEmpty()) {
            out.println(engines.size() > 1 ? "All answers agree." : "No peer checked the answers.");
        }
        for (String query : wrong()) {
            out.println("Wrong or failed: " + query);
            for (int i = 0; i < engines.size(); i++) {
                out.printf(
                        "  %-8s %.300s%n",
                        engines.get(i),
                        results.getOrDefault(query, List.of()).get(i).rows());
            }
        }
    }

    private static double speedUp(List<Measurement> measurements) {
        double own = measurements.getFirst().seconds();
        return measurements.stream()
                        .skip(1)
                        .mapToDouble(Measurement::seconds)
                        .min()
                        .orElse(own)
                / own;
    }
}
