package dev.mullion.session.trigger;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.build.JobBuilder;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.source.StreamTable;
import dev.mullion.engine.source.TriggerTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.explain.PlanText;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.stream.JoinTiming;
import dev.mullion.planner.stream.OutputMode;
import dev.mullion.planner.stream.OutputModeRules;
import dev.mullion.planner.stream.OutputModeSteps;
import dev.mullion.planner.stream.Plans;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.session.Explanation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A checked streaming query: a job over gates and, in complete mode, what is computed from each whole result. */
public final class TriggerPlan {
    private static final String NO_DATA_TRIGGERS = "spark.sql.streaming.noDataMicroBatches.enabled";

    final Settings settings;
    final TriggerWatermark watermark;
    final Gate triggerEnds = new Gate("the ends of triggers", new StructType(), Table.NO_EVENT_TIME);
    /** A stream that the query reads twice has one gate. */
    final Map<StreamTable, Gate> gates = new LinkedHashMap<>();
    /** The part of {@link #whole} that {@link #job} runs. */
    final Plan stream;

    final Plan whole;
    final Job job;
    /** Whether a watermark that has moved is worth a trigger without input. */
    final boolean followsWatermark;

    private final Plan written;

    /** Throws if the query cannot run in the mode. */
    public TriggerPlan(Plan written, OutputMode mode, Settings settings) {
        this.written = written;
        // The query runs in this process, so its input must not take a way through a cluster.
        this.settings = settings.with(Settings.MASTER, "local");
        watermark = new TriggerWatermark(settings);
        Plan optimized = Optimizer.optimize(written, settings);
        OutputModeRules.check(written, optimized, mode);
        whole = OutputModeSteps.addTo(Plans.rewrite(optimized, this::connect), mode, triggerEnds);
        if (settings.checkpointFolder().isPresent()) {
            gates.keySet().forEach(TriggerPlan::requirePositions);
        }
        stream = Plans.all(whole, TriggerStep.EarlyResults.class).stream()
                .filter(TriggerStep.EarlyResults::isComplete)
                .map(Plan.class::cast)
                .findFirst()
                .orElse(whole);
        job = JobBuilder.build(stream, settings);
        if (job.updates()) {
            throw OutputModeRules.UNSUPPORTED
                    .error("The query withdraws rows that it has given, which no output mode can say.")
                    .hint("Use toRetractStream, or INSERT INTO a table that takes updates.");
        }
        followsWatermark = !settings.choice(NO_DATA_TRIGGERS, "true", "false")
                && Plans.all(whole, Plan.class).stream().anyMatch(node -> waitsForWatermark(node, mode));
    }

    /** A source that pushes its rows cannot give those of one trigger again. */
    private static void requirePositions(StreamTable table) {
        if (!(table instanceof TriggerTable)) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "A query with a checkpointLocation cannot read %s, which cannot repeat a trigger's input.",
                            table.description())
                    .hint("Read it with readStream().format(...), or run an INSERT with " + Settings.CHECKPOINT_FOLDER
                            + ".");
        }
    }

    private Plan connect(Plan node) {
        if (node instanceof Scan scan && scan.table() instanceof StreamTable table && table.isStream()) {
            Gate gate = gates.computeIfAbsent(table, own -> new Gate(own.description(), own.schema(), own.eventTime()));
            return new Scan(gate, scan.fields(), scan.columns(), scan.filters());
        }
        return node instanceof TriggerStep.EventTime timed ? watermark.watch(timed) : node;
    }

    private static boolean waitsForWatermark(Plan node, OutputMode mode) {
        StreamTraits traits = new StreamTraits();
        return switch (node) {
            case Join join -> JoinTiming.of(join, traits).isPresent();
            case Aggregate aggregate -> mode != OutputMode.COMPLETE && traits.isStream(aggregate);
            default -> node instanceof TriggerStep.Deduplicate;
        };
    }

    /** The steps above {@link #stream}, over the rows that it has given, if there are any such steps. */
    Optional<Plan> rest(Table rows) {
        if (stream.equals(whole)) {
            return Optional.empty();
        }
        List<Integer> fields =
                IntStream.range(0, stream.columns().size()).boxed().toList();
        return Optional.of(Plans.replace(whole, stream, new Scan(rows, fields, stream.columns(), List.of())));
    }

    String explain(boolean extended) {
        String running = PlanText.of(whole).stripTrailing();
        return extended ? Explanation.extended(PlanText.of(written), running) : running;
    }
}
