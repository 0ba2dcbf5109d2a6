package dev.mullion.planner.stream;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Repartition;
import dev.mullion.planner.plan.Repeat;
import dev.mullion.planner.plan.RowIds;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import dev.mullion.planner.plan.Watermark;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Derives, once for each node, whether it is a stream and which of its columns tell time. */
public final class StreamTraits {
    /** The name of the call that {@link WindowTime} makes. */
    public static final String WINDOW_TIME = "window_time";

    private final IdentityHashMap<Plan, Boolean> streams = new IdentityHashMap<>();
    private final IdentityHashMap<Plan, Map<Column, TimeRole>> roles = new IdentityHashMap<>();

    /** Whether the plan reads a stream. */
    public boolean isStream(Plan plan) {
        Boolean known = streams.get(plan);
        if (known == null) {
            known = plan instanceof Scan scan && scan.table().isStream();
            for (Plan input : plan.inputs()) {
                known |= isStream(input);
            }
            streams.put(plan, known);
        }
        return known;
    }

    /** The role of a value that is computed from the plan's columns, if it has one. */
    public Optional<TimeRole> role(Plan plan, Expression value) {
        return switch (value) {
            case Column column -> Optional.ofNullable(roles(plan).get(column));
            case Call call -> roleOfCall(plan, call);
            default -> Optional.empty();
        };
    }

    /**
     * The end of the window whose start and end are both among the keys, alone or as Spark's struct. Rows that agree in
     * such keys are complete once that window closes. The expression reads the plan's columns.
     */
    public Optional<Expression> windowEndAmong(Plan plan, List<? extends Expression> keys) {
        List<TimeRole> all =
                keys.stream().flatMap(key -> role(plan, key).stream()).toList();
        for (Expression key : keys) {
            TimeRole role = role(plan, key).orElse(null);
            if (role instanceof TimeRole.Window) {
                return Optional.of(Structs.field(key, 1));
            }
            if (role instanceof TimeRole.WindowEnd end && all.contains(new TimeRole.WindowStart(end.windows()))) {
                return Optional.of(key);
            }
        }
        return Optional.empty();
    }

    private Optional<TimeRole> roleOfCall(Plan plan, Call call) {
        List<Expression> arguments = call.arguments();
        if (call.kernel() instanceof WindowTime) {
            return role(plan, arguments.getFirst())
                    .filter(TimeRole.WindowEnd.class::isInstance)
                    .map(end -> TimeRole.Time.EVENT);
        }
        if (call.kernel() instanceof Structs.GetField(int index)
                && role(plan, arguments.getFirst()).orElse(null) instanceof TimeRole.Window(TimeRole.WindowEnd end)) {
            return Optional.of(index == 0 ? new TimeRole.WindowStart(end.windows()) : end);
        }
        if (call.kernel() instanceof Structs.Make
                && arguments.size() == 2
                && role(plan, arguments.getLast()).orElse(null) instanceof TimeRole.WindowEnd end
                && role(plan, arguments.getFirst()).equals(Optional.of(new TimeRole.WindowStart(end.windows())))) {
            return Optional.of(new TimeRole.Window(end));
        }
        return Optional.empty();
    }

    private Map<Column, TimeRole> roles(Plan plan) {
        Map<Column, TimeRole> known = roles.get(plan);
        if (known == null) {
            known = new HashMap<>();
            if (isStream(plan)) {
                derive(plan, known);
            }
            roles.put(plan, known);
        }
        return known;
    }

    private void derive(Plan plan, Map<Column, TimeRole> found) {
        switch (plan) {
            case Scan scan
            when scan.fields().contains(scan.table().eventTime()) ->
                found.put(scan.columns().get(scan.fields().indexOf(scan.table().eventTime())), TimeRole.Time.EVENT);
            case Watermark watermark -> {
                found.putAll(roles(watermark.input()));
                found.put(watermark.time(), TimeRole.Time.EVENT);
            }
            case TriggerStep.EventTime timed -> {
                found.putAll(roles(timed.input()));
                found.put(timed.time(), TimeRole.Time.EVENT);
            }
            case TriggerStep.DropLate late -> found.putAll(roles(late.input()));
            case TriggerStep.Deduplicate rows -> found.putAll(roles(rows.input()));
            case Repartition moved -> found.putAll(roles(moved.input()));
            case ProcessingTime stamped -> {
                found.putAll(roles(stamped.input()));
                found.put(stamped.column(), TimeRole.Time.PROCESSING);
            }
            case Project project -> addNamed(project.input(), project.outputs(), found);
            case AssignWindows assign -> addAssigned(assign, found);
            case RowIds ids -> found.putAll(roles(ids.input()));
            case Unnest unnest -> found.putAll(roles(unnest.input()));
            case Repeat repeat -> found.putAll(roles(repeat.input()));
            case Aggregate aggregate -> addGrouped(aggregate, found);
            case Union union -> addShared(union, found);
            case Filter filter
            when RankLimit.of(filter).filter(limit -> limit.updates(this)).isEmpty() ->
                found.putAll(roles(filter.input()));
            case Over over
            when OverTime.windowEnd(over, this).isPresent() -> {
                found.putAll(roles(over.input()));
                // Rows that wait for their window fall behind the watermark.
                found.entrySet()
                        .removeIf(entry ->
                                entry.getValue() == TimeRole.Time.EVENT && !isWindowTime(over.input(), entry.getKey()));
            }
            case Over over -> addOrdered(over.input(), over.orderBy(), found);
            case Sort sort -> addOrdered(sort.input(), sort.keys(), found);
            case Join join -> found.putAll(JoinRoles.of(join, this));
            default -> {}
        }
    }

    private void addOrdered(Plan input, List<SortKey> order, Map<Column, TimeRole> found) {
        OverTime.risingTime(input, order, this).ifPresent(time -> {
            found.putAll(roles(input));
            if (time == TimeRole.Time.PROCESSING) { // The clock's watermark says nothing of events.
                found.values().removeIf(role -> role != time);
            }
        });
    }

    private void addNamed(Plan input, List<Named<Expression>> values, Map<Column, TimeRole> found) {
        for (Named<Expression> named : values) {
            role(input, named.value()).ifPresent(role -> found.put(named.column(), role));
        }
    }

    private void addAssigned(AssignWindows assign, Map<Column, TimeRole> found) {
        TimeWindows windows = assign.windows();
        found.putAll(roles(assign.input()));
        // Rows that wait for their session fall behind the watermark, and the clock's watermark says nothing of events.
        if (windows.shape() instanceof TimeWindows.MergedSession
                || role(assign.input(), windows.time()).orElse(null) == TimeRole.Time.PROCESSING) {
            found.values().removeIf(role -> role != TimeRole.Time.PROCESSING);
        }
        // The window of one row's own session says nothing of other rows.
        if (!(windows.shape() instanceof TimeWindows.Session)) {
            addBounds(assign.input(), windows, found);
        }
    }

    private void addGrouped(Aggregate aggregate, Map<Column, TimeRole> found) {
        TimeWindows windows = aggregate.windows();
        if (windows != null) {
            addBounds(aggregate.input(), windows, found);
        } else if (windowEndAmong(aggregate.input(), Named.values(aggregate.keys()))
                .isPresent()) {
            for (Named<Expression> key : aggregate.keys()) {
                role(aggregate.input(), key.value())
                        .filter(role ->
                                !(role instanceof TimeRole.Time) || isWindowTime(aggregate.input(), key.value()))
                        .ifPresent(role -> found.put(key.column(), role));
            }
        }
    }

    /** Whether an event time is the last instant of a window, and so is not passed before that window closes. */
    static boolean isWindowTime(Plan plan, Expression time) {
        if (time instanceof Call call) {
            return call.kernel() instanceof WindowTime;
        }
        List<Named<Expression>> computed = switch (plan) {
            case Project project -> project.outputs();
            case Aggregate aggregate -> aggregate.keys();
            default -> List.of();
        };
        Expression source = computed.stream()
                .filter(named -> named.column().equals(time))
                .map(Named::value)
                .findFirst()
                .orElse(time);
        return plan.inputs().stream().anyMatch(input -> isWindowTime(input, source));
    }

    private void addBounds(Plan input, TimeWindows windows, Map<Column, TimeRole> found) {
        if (role(input, windows.time()).orElse(null) instanceof TimeRole.Time time) {
            found.put(windows.start(), new TimeRole.WindowStart(windows));
            found.put(windows.end(), new TimeRole.WindowEnd(windows, time));
        }
    }

    /** A column of a union tells time if it does so in every input. */
    private void addShared(Union union, Map<Column, TimeRole> found) {
        for (int i = 0; i < union.columns().size(); i++) {
            Set<Optional<TimeRole>> all = new HashSet<>();
            for (Plan input : union.inputs()) {
                all.add(role(input, input.columns().get(i)));
            }
            if (all.size() == 1 && all.iterator().next().orElse(null) instanceof TimeRole.Time time) {
                found.put(union.columns().get(i), time);
            }
        }
    }
}
