package dev.mullion.planner.stream;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.Union;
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
    /** The name of a call that gives the last instant of the window whose end it reads. Its result is an event time. */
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
        if (value instanceof Call call && call.name().equals(WINDOW_TIME)) {
            boolean ofWindow = value.columns().stream()
                    .anyMatch(column -> roles(plan).get(column) instanceof TimeRole.WindowEnd);
            return ofWindow ? Optional.of(TimeRole.Time.EVENT) : Optional.empty();
        }
        return value instanceof Column column ? Optional.ofNullable(roles(plan).get(column)) : Optional.empty();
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
            case Watermark watermark -> {
                found.putAll(roles(watermark.input()));
                found.put(watermark.time(), TimeRole.Time.EVENT);
            }
            case ProcessingTime stamped -> {
                found.putAll(roles(stamped.input()));
                found.put(stamped.column(), TimeRole.Time.PROCESSING);
            }
            case Project project -> addNamed(project.input(), project.outputs(), found);
            case AssignWindows assign -> {
                found.putAll(roles(assign.input()));
                addWindowEnd(assign.input(), assign.windows(), found);
            }
            case Aggregate aggregate -> {
                TimeWindows windows = aggregate.windows();
                if (windows != null) {
                    addWindowEnd(aggregate.input(), windows, found);
                }
            }
            case Union union -> addShared(union, found);
            case Filter filter -> found.putAll(roles(filter.input()));
            case Over over -> found.putAll(roles(over.input()));
            case Join join when !isStream(join.right()) && !join.kind().padsRightRows() ->
                found.putAll(roles(join.left()));
            default -> {}
        }
    }

    private void addNamed(Plan input, List<Named<Expression>> values, Map<Column, TimeRole> found) {
        for (Named<Expression> named : values) {
            role(input, named.value()).ifPresent(role -> found.put(named.column(), role));
        }
    }

    private void addWindowEnd(Plan input, TimeWindows windows, Map<Column, TimeRole> found) {
        if (role(input, windows.time()).orElse(null) instanceof TimeRole.Time time) {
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
