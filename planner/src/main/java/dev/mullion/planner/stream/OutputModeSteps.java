package dev.mullion.planner.stream;

import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.plan.WindowClock;
import java.util.List;
import java.util.Optional;

/** Gives the aggregates and joins of an optimized stream the behaviour that they have in an output mode. */
public final class OutputModeSteps {
    /** Each instant is a window of its own. */
    private static final TimeWindows.Shape INSTANTS = new TimeWindows.Sliding(1, 1, 0);

    private final StreamTraits traits = new StreamTraits();
    private final OutputMode mode;
    private final Table triggerEnds;

    private OutputModeSteps(OutputMode mode, Table triggerEnds) {
        this.mode = mode;
        this.triggerEnds = triggerEnds;
    }

    /** The table {@code triggerEnds} is a stream without columns, which has one row at the end of each trigger. */
    public static Plan addTo(Plan stream, OutputMode mode, Table triggerEnds) {
        return Plans.rewrite(stream, new OutputModeSteps(mode, triggerEnds)::rewrite);
    }

    private Plan rewrite(Plan plan) {
        if (!traits.isStream(plan)) {
            return plan;
        }
        return switch (plan) {
            case Aggregate aggregate when mode == OutputMode.APPEND -> closing(withoutLateSessions(aggregate));
            case Aggregate aggregate ->
                new TriggerStep.EarlyResults(
                        withoutLateSessions(aggregate), Scan.of(triggerEnds), mode == OutputMode.COMPLETE);
            case Join join
            when traits.isStream(join.left()) && traits.isStream(join.right()) ->
                join.withInputs(join.inputs().stream().map(this::punctual).toList());
            default -> plan;
        };
    }

    /** Spark judges a row by its own session, even if it would have joined one that is open, and in every mode. */
    private Aggregate withoutLateSessions(Aggregate aggregate) {
        Plan input = aggregate.input();
        TimeWindows windows = aggregate.windows();
        return windows != null
                        && windows.shape() instanceof TimeWindows.Session session
                        && traits.role(input, windows.time()).orElse(null) == TimeRole.Time.EVENT
                        && EventTimes.movesByTrigger(input)
                ? new Aggregate(
                        EventTimes.withoutLate(input, session.end()), aggregate.keys(), windows, aggregate.aggregates())
                : aggregate;
    }

    /** Groups of an event time itself close like windows. */
    private Plan closing(Aggregate aggregate) {
        Plan input = aggregate.input();
        List<Expression> keys = Named.values(aggregate.keys());
        if (aggregate.windows() != null || traits.windowEndAmong(input, keys).isPresent()) {
            return aggregate;
        }
        return EventTimes.closingAmong(input, keys, traits)
                .map(time -> TimeWindows.of(time, INSTANTS, WindowClock.SPARK, "start", "end"))
                .<Plan>map(instants -> Project.keeping(
                        new Aggregate(input, aggregate.keys(), instants, aggregate.aggregates()), aggregate.columns()))
                .orElse(aggregate);
    }

    /** Spark drops the late rows of a join's side, whether or not the join frees state. */
    private Plan punctual(Plan side) {
        Optional<Expression> time = EventTimes.closingAmong(side, side.columns(), traits);
        return EventTimes.movesByTrigger(side) ? EventTimes.withoutLate(side, time.orElse(null)) : side;
    }
}
