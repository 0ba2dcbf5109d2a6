package dev.mullion.engine.build;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.explain.PlanText;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Says how steps without state compute a stream's columns. Projections are written out, so the text is the same however
 * the optimizer has split or merged them.
 */
final class Origins {
    /** Writing out can double an expression at each projection. A larger one goes by its column's name. */
    private static final int MAX_NODES = 500;

    private final Map<Column, Expression> values = new HashMap<>();

    /** What gives the columns that no expression computes. */
    private final Map<Column, String> makers = new HashMap<>();

    private final ZoneId zone;

    Origins(ZoneId zone) {
        this.zone = zone.normalized();
    }

    /** Takes a node after its inputs. */
    void add(Plan plan) {
        if (plan instanceof Project project) {
            project.outputs().forEach(output -> {
                Expression value = writtenOut(output.value());
                values.putIfAbsent(output.column(), value.parts() > MAX_NODES ? output.column() : value);
            });
        }
        List<Column> columns = plan.columns();
        for (int position = 0; position < columns.size(); position++) {
            Column column = columns.get(position);
            if (values.putIfAbsent(column, column) != null) {
                continue;
            }
            if (plan instanceof Union union) {
                int at = position;
                makers.put(
                        column,
                        union.inputs().stream()
                                .map(input -> of(input.columns().get(at)))
                                .distinct()
                                .collect(joining(" or ")));
            } else if (plan instanceof AssignWindows || plan instanceof Unnest) {
                makers.put(column, PlanText.line(plan) + explain(plan.expressions()));
            }
        }
    }

    /** What the values' own text leaves open: how their columns are computed, and in which time zone. */
    String explain(Collection<? extends Expression> read) {
        Set<Column> columns = new LinkedHashSet<>();
        read.forEach(value -> value.collectColumns(columns));
        List<String> notes = new ArrayList<>();
        for (Column column : columns) {
            String origin = of(column);
            if (!origin.equals(PlanText.of(column))) {
                notes.add(PlanText.of(column) + " is " + origin);
            }
        }
        notes.addAll(read.stream().flatMap(Origins::constants).toList());
        if (read.stream().map(this::writtenOut).anyMatch(Origins::mayUseZone)) {
            notes.add("the time zone is " + zone);
        }
        return notes.isEmpty() ? "" : " where " + String.join(" and ", notes);
    }

    /** The value in terms of the columns of sources and of steps with state. */
    String of(Expression value) {
        Expression whole = writtenOut(value);
        Set<Column> columns = new LinkedHashSet<>();
        whole.collectColumns(columns);
        return PlanText.of(whole)
                + constants(whole).map(note -> " (" + note + ")").collect(joining())
                + columns.stream()
                        .filter(makers::containsKey)
                        .map(column -> " (" + makers.get(column) + ")")
                        .distinct()
                        .collect(joining());
    }

    private Expression writtenOut(Expression value) {
        return value.replacing(values);
    }

    /** The arguments that the text of a call leaves out. */
    private static Stream<String> constants(Expression value) {
        Stream<String> own = value instanceof Call call
                ? call.constants().stream().map(constant -> call.name() + " takes " + PlanText.of(constant))
                : Stream.empty();
        return Stream.concat(own, value.children().stream().flatMap(Origins::constants));
    }

    private static boolean mayUseZone(Expression value) {
        boolean isOnInstants = value.type() == ScalarType.TIMESTAMP
                || value.children().stream().anyMatch(child -> child.type() == ScalarType.TIMESTAMP);
        return (value instanceof Call && value.type() != ScalarType.BOOLEAN && isOnInstants)
                || value.children().stream().anyMatch(Origins::mayUseZone);
    }
}
