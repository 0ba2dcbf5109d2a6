package dev.mullion.status;

import dev.mullion.engine.job.Meter;
import dev.mullion.engine.watch.WatchedJob;
import dev.mullion.engine.watch.WatchedStep;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The page's figures in Prometheus' text format. */
final class Metrics {
    private final StringBuilder text = new StringBuilder();
    private String family = "";

    private Metrics() {}

    static String of(History history) {
        Metrics metrics = new Metrics();
        metrics.addCounts(history);
        List<WatchedJob> jobs = history.jobs().stream().map(JobRecord::job).toList();
        for (Figure figure : Figure.values()) {
            metrics.begin("job_" + figure.metric, figure.title);
            jobs.forEach(
                    job -> metrics.add(label("id", job.number()) + "," + label("name", job.name()), figure.of(job)));
        }
        // Operators are many, and each would be a series of its own for every short query.
        List<WatchedJob> running = jobs.stream()
                .filter(job -> job.state() == WatchedJob.State.RUNNING && !job.isOnCluster())
                .toList();
        metrics.addOperators(
                running, "rows_total", "Rows given", meter -> meter.rows().doubleValue());
        metrics.addOperators(
                running, "busy_seconds_total", "Time on all threads", meter -> Figure.seconds(meter.busy()));
        return metrics.text.toString();
    }

    private void addCounts(History history) {
        begin("jobs_running", "Jobs that are running");
        add("", (double) history.count(WatchedJob.State.RUNNING));
        begin("jobs_ended_total", "Jobs that have ended");
        for (WatchedJob.State state : EnumSet.complementOf(EnumSet.of(WatchedJob.State.RUNNING))) {
            add(label("outcome", Html.word(state)), (double) history.count(state));
        }
    }

    private void addOperators(List<WatchedJob> jobs, String name, String help, ToDoubleFunction<Meter> figure) {
        begin("operator_" + name, help);
        for (WatchedJob job : jobs) {
            for (int position = 0; position < job.steps().size(); position++) {
                WatchedStep step = job.steps().get(position);
                add(
                        String.join(
                                ",",
                                label("id", job.number()),
                                label("step", position + 1),
                                label("operator", step.kind())),
                        figure.applyAsDouble(step.meter()));
            }
        }
    }

    private void begin(String name, String help) {
        family = "mullion_" + name;
        text.append("# HELP %1$s %2$s\n# TYPE %1$s %3$s\n"
                .formatted(family, help, name.endsWith("_total") ? "counter" : "gauge"));
    }

    private void add(String labels, double value) {
        if (!Double.isNaN(value)) {
            text.append(family)
                    .append(labels.isEmpty() ? "" : "{" + labels + "}")
                    .append(' ');
            text.append(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
                    .append('\n');
        }
    }

    private static String label(String name, Object value) {
        return name + "=\""
                + value.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
