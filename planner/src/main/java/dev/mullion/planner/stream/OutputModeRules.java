package dev.mullion.planner.stream;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortWithinParts;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Watermark;
import java.util.List;

/** Refuses the queries that Structured Streaming cannot run in an output mode, as Spark does. */
public final class OutputModeRules {
    public static final Condition WRONG_MODE = new Condition("STREAMING_OUTPUT_MODE", "42KDE");
    public static final Condition UNSUPPORTED = Condition.UNSUPPORTED_FEATURE.sub("STREAMING_OPERATION");
    private static final Condition NOT_IN_MODE = WRONG_MODE.sub("UNSUPPORTED_OPERATION");
    private static final Condition OVER = new Condition("NON_TIME_WINDOW_NOT_SUPPORTED_IN_STREAMING", "42KDE");

    private final StreamTraits traits = new StreamTraits();
    private final OutputMode mode;

    private OutputModeRules(OutputMode mode) {
        this.mode = mode;
    }

    /** Joins and times are judged in the optimized plan, where the conditions stand at the nodes that use them. */
    public static void check(Plan written, Plan optimized, OutputMode mode) {
        OutputModeRules rules = new OutputModeRules(mode);
        int aggregates = aggregatesOf(written).size();
        if (aggregates > 1 && mode != OutputMode.APPEND) {
            throw UNSUPPORTED.error("Several aggregations of streams need append mode, and a window for each.");
        }
        if (aggregates == 0 && mode == OutputMode.COMPLETE) {
            throw NOT_IN_MODE.error("Complete mode needs an aggregation.").hint("Use append mode.");
        }
        Plans.all(optimized, Plan.class).stream().filter(rules.traits::isStream).forEach(rules::checkNode);
    }

    /** Those that read a stream. */
    public static List<Aggregate> aggregatesOf(Plan plan) {
        return Plans.all(plan, Aggregate.class).stream()
                .filter(new StreamTraits()::isStream)
                .toList();
    }

    private void checkNode(Plan node) {
        switch (node) {
            case Aggregate aggregate -> checkAggregate(aggregate);
            case Join join -> checkJoin(join);
            case Union union
            when !union.inputs().stream().allMatch(traits::isStream) ->
                throw UNSUPPORTED.error("A union cannot have both a stream and a static table.");
            case Limit limit when limit.offset() > 0 -> throw UNSUPPORTED.error("A stream cannot have an OFFSET.");
            case Limit limit
            when mode == OutputMode.UPDATE -> throw UNSUPPORTED.error("A stream cannot have a LIMIT in update mode.");
            case Limit limit when limit.input() instanceof Sort && !isComplete(limit) -> throw sorting();
            case Sort sort when !isComplete(sort) && !hasOwnTime(sort) -> throw sorting();
            case SortWithinParts sort when !isComplete(sort) -> throw sorting();
            case Over over
            when !isComplete(over) && !hasOwnTime(over) ->
                throw OVER.error("OVER is not supported on this stream.")
                        .hint("Group by window(...), or use OVER within foreachBatch.");
            case TriggerStep.Deduplicate rows
            when mode != OutputMode.APPEND && isAggregated(rows) ->
                throw UNSUPPORTED.error("Duplicates cannot be dropped after an aggregation, except in append mode.");
            case TriggerStep.Deduplicate rows
            when rows.needsExpiry() && rows.expiry() == null ->
                throw UNSUPPORTED
                        .error("dropDuplicatesWithinWatermark needs a stream that has its event-time column.")
                        .hint("Call withWatermark first.");
            case TriggerStep.EventTime time
            when Plans.all(time.input(), Plan.class).stream().anyMatch(OutputModeRules::makesWatermark) ->
                throw UNSUPPORTED.error("A stream that has a watermark cannot be given another.");
            case Union union
            when mode == OutputMode.COMPLETE
                    && isAggregated(union)
                    && !union.inputs().stream().allMatch(OutputModeRules::isAggregated) ->
                throw NOT_IN_MODE.error("In complete mode all the rows must come from the aggregation.");
            default -> {}
        }
    }

    private void checkAggregate(Aggregate aggregate) {
        TimeWindows windows = aggregate.windows();
        if (mode == OutputMode.UPDATE && windows != null && !(windows.shape() instanceof TimeWindows.Aligned)) {
            throw NOT_IN_MODE.error("Session windows need append or complete mode.");
        }
        List<Expression> keys = Named.values(aggregate.keys());
        boolean closes = windows != null
                ? traits.role(aggregate.input(), windows.time()).orElse(null) instanceof TimeRole.Time
                : traits.windowEndAmong(aggregate.input(), keys).isPresent()
                        || EventTimes.closingAmong(aggregate.input(), keys, traits)
                                .isPresent();
        if (mode == OutputMode.APPEND && !closes) {
            throw NOT_IN_MODE
                    .error("In append mode an aggregation gives a group once it is complete, and these never are.")
                    .hint("Group by a window on the column of withWatermark, or use update or complete mode.");
        }
    }

    private void checkJoin(Join join) {
        if (!traits.isStream(join.left()) || !traits.isStream(join.right())) {
            if (StaticJoin.withStreamOnLeft(join, traits).isEmpty()) {
                throw UNSUPPORTED.error(
                        "A %s join of a stream and a static table cannot have them on these sides: it is never known"
                                + " that a static row has no partner.",
                        join.kind());
            }
        } else if (mode != OutputMode.APPEND) {
            throw UNSUPPORTED.error("A join of two streams needs append mode.");
        } else if (join.kind() == Join.Kind.ANTI) {
            throw UNSUPPORTED.error("An anti join of two streams is not supported.");
        } else if (join.kind() != Join.Kind.INNER && JoinTiming.of(join, traits).isEmpty()) {
            throw UNSUPPORTED
                    .error("A %s join of two streams must know when a row can meet no more partners.", join.kind())
                    .hint("Give both a watermark, and join on a window or bound the times from both sides.");
        }
    }

    /** Whether the node reads a whole table at each trigger. */
    private boolean isComplete(Plan node) {
        return mode == OutputMode.COMPLETE && isAggregated(node);
    }

    private static boolean makesWatermark(Plan node) {
        return node instanceof TriggerStep.EventTime
                || node instanceof Watermark
                || (node instanceof Scan scan && scan.table().eventTime() != Table.NO_EVENT_TIME);
    }

    private static boolean isAggregated(Plan node) {
        return !aggregatesOf(node).isEmpty();
    }

    /** Whether the node reads Flink's kind of time, by which streaming SQL can put rows in order. */
    private boolean hasOwnTime(Plan node) {
        Plan input = node.inputs().getFirst();
        return !EventTimes.movesByTrigger(node)
                && input.columns().stream()
                        .anyMatch(column -> traits.role(input, column).isPresent());
    }

    private static MullionException sorting() {
        return UNSUPPORTED.error("A stream can be sorted only after an aggregation, in complete mode.");
    }
}
