package dev.mullion.benchmarks;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * How Mullion's time follows the rows and the threads, beside the targets.
 *
 * @param usual the measurements on all cores, by {@link Size#of}
 * @param oneThread the same on one thread
 */
record Scaling(Map<String, Measurement> usual, Map<String, Measurement> oneThread) {
    private static final double MOST_SMALL_MILLIS = 3;
    private static final double MOST_GROWTH = 12;
    private static final double LEAST_THREAD_GAIN = 1.7;

    void print(PrintWriter out, List<String> features) {
        out.printf(
                "%-20s%-22s%-22s%d threads over 1%n",
                "mullion",
                "1k rows, ms",
                "10m over 1m rows",
                Runtime.getRuntime().availableProcessors());
        out.printf(
                "%-20s%-22s%-22s%s%n",
                "target", "under " + MOST_SMALL_MILLIS, "at most " + MOST_GROWTH, "at least " + LEAST_THREAD_GAIN);
        for (String feature : features) {
            double small = 1000 * seconds(usual, Size.SMALL.of(feature));
            double large = seconds(usual, Size.LARGE.of(feature));
            double growth = large / seconds(usual, Size.MEDIUM.of(feature));
            double gain = seconds(oneThread, Size.LARGE.of(feature)) / large;
            out.printf(
                    "%-20s%-22s%-22s%s%n",
                    feature,
                    cell(small, small < MOST_SMALL_MILLIS),
                    cell(growth, growth <= MOST_GROWTH),
                    cell(gain, gain >= LEAST_THREAD_GAIN));
        }
    }

    /** NaN for what was not run, or failed. */
    private static double seconds(Map<String, Measurement> measurements, String query) {
        double seconds = measurements.getOrDefault(query, Measurement.FAILED).seconds();
        return Double.isFinite(seconds) ? seconds : Double.NaN;
    }

    private static String cell(double value, boolean isMet) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%.2f%s", value, isMet ? "" : " missed");
    }
}
