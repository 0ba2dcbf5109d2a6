package dev.mullion.session;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Master;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.watch.Figures;
import dev.mullion.engine.watch.WatchedJob;
import dev.mullion.engine.watch.WatchedStep;
import dev.mullion.engine.watch.Watchers;
import dev.mullion.planner.plan.DeepPlans;
import dev.mullion.planner.plan.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/** The text of EXPLAIN ANALYZE: runs a statement, and tells what each operator of its jobs did. */
public final class MeasuredRun {
    private static final String LINE = "%13s %10s %9s %9s  %s\n";

    private final WatchedJob job;
    private final BitSet shown = new BitSet();
    private final StringBuilder text = new StringBuilder();

    private record Branch(WatchedStep.Input input, int depth) {}

    private MeasuredRun(WatchedJob job) {
        this.job = job;
    }

    /** The query's rows are computed and thrown away. */
    public static String of(Plan query, PlanRunner runner, Settings settings) {
        return of(List.of(query), runner, settings, () -> runner.rows(query, settings, rows -> {}));
    }

    /** For a statement that runs the plans. */
    public static String of(List<Plan> plans, PlanRunner runner, Settings settings, Runnable statement) {
        if (settings.master().orElse(null) instanceof Master.Flink) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("EXPLAIN ANALYZE measures only jobs in this process.")
                    .hint("Flink's web page has the figures of a job on a cluster.");
        }
        if (plans.stream().anyMatch(plan -> runner.isEndless(plan, settings))) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("EXPLAIN ANALYZE needs a statement that ends, and this one reads a table that never does.")
                    .hint("Add a LIMIT, or watch the running statement with --ui.");
        }
        // A deep plan moves to another thread, which must happen before its jobs are told from those of others.
        return DeepPlans.withStackFor(plans, () -> watching(statement));
    }

    private static String watching(Runnable statement) {
        Thread caller = Thread.currentThread();
        List<WatchedJob> jobs = new ArrayList<>();
        try (Watchers.Watch ignored = Watchers.add(job -> {
            if (Thread.currentThread() == caller) {
                job.measureState();
                jobs.add(job);
            }
        })) {
            statement.run();
        }
        return jobs.stream().map(job -> new MeasuredRun(job).text()).collect(Collectors.joining("\n\n"));
    }

    private String text() {
        text.append(LINE.formatted("rows", "time", "memory", "spill", "operator"));
        Deque<Branch> open = new ArrayDeque<>();
        open.push(new Branch(new WatchedStep.Input(job.steps().size() - 1, ""), 0));
        while (!open.isEmpty()) {
            Branch branch = open.pop();
            append(branch).reversed().forEach(input -> open.push(new Branch(input, branch.depth + 1)));
        }
        return text
                + "Took %s. Peak memory %s, spilled %s."
                        .formatted(
                                Figures.time(job.elapsed()),
                                Figures.bytes(job.memory().peakBytes()),
                                Figures.bytes(job.memory().spilledBytes()))
                + (job.isStream() ? " Late rows: " + Figures.count(job.lateRows()) + "." : "");
    }

    /** Returns the inputs that belong below the line. A step that several others read is shown once. */
    private List<WatchedStep.Input> append(Branch branch) {
        WatchedStep step = job.steps().get(branch.input.step());
        String exchange = branch.input.exchange();
        String name = "  ".repeat(branch.depth) + (exchange.isEmpty() ? "" : "(" + exchange + ") ") + step.kind();
        if (shown.get(branch.input.step())) {
            text.append(LINE.formatted("", "", "", "", name + ", as above"));
            return List.of();
        }
        shown.set(branch.input.step());
        Meter meter = step.meter();
        text.append(LINE.formatted(
                Figures.count(meter.rows().sum()),
                Figures.time(meter.busy()),
                size(Math.max(meter.memory().peakBytes(), meter.stateBytes())),
                size(meter.memory().spilledBytes()),
                step.label().isEmpty() ? name : name + ": " + step.label()));
        return step.inputs();
    }

    private static String size(long bytes) {
        return bytes == 0 ? "-" : Figures.bytes(bytes);
    }
}
