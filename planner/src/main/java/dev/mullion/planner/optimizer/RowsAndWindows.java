package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Repeat;
import dev.mullion.planner.plan.TimeWindows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An {@link AssignWindows} and the steps above it, taken apart into what they do to rows and what to windows. A column
 * that needs both is in neither part.
 */
final class RowsAndWindows {
    private final TimeWindows windows;
    private final Set<Column> timeColumns = new LinkedHashSet<>();
    private final List<Expression> conditions = new ArrayList<>();
    private Map<Column, Expression> windowValues = new HashMap<>();
    private Plan rows;
    private Set<Column> rowColumns;

    private RowsAndWindows(AssignWindows assign) {
        windows = assign.windows();
        assign.expressions().forEach(read -> read.collectColumns(timeColumns));
        windowValues.put(windows.start(), windows.start());
        windowValues.put(windows.end(), windows.end());
        rows = assign.input();
        rowColumns = new HashSet<>(rows.columns());
    }

    /** The parts of a plan that can be taken apart. */
    static Optional<RowsAndWindows> of(Plan plan) {
        return switch (plan) {
            case AssignWindows assign
            when !(assign.windows().shape() instanceof TimeWindows.Session) -> Optional.of(new RowsAndWindows(assign));
            case Project project -> of(project.input()).map(parts -> parts.add(project));
            case Filter filter -> of(filter.input()).filter(parts -> parts.add(filter));
            case Repeat repeat -> of(repeat.input()).map(parts -> parts.add(repeat));
            default -> Optional.empty();
        };
    }

    /** The plan without its windows. It has the columns that they are cut on. */
    Plan rows() {
        return rows;
    }

    TimeWindows windows() {
        return windows;
    }

    /** What the start and end of a window must meet. */
    List<Expression> conditions() {
        return conditions;
    }

    boolean isOfRows(Expression value) {
        return rowColumns.containsAll(value.columns());
    }

    boolean isOfWindows(Expression value) {
        return windowValues.keySet().containsAll(value.columns()) && Substitution.isSmall(fromBounds(value));
    }

    /** The value in terms of a window's start and end. */
    Expression fromBounds(Expression value) {
        return value instanceof Column column
                ? windowValues.getOrDefault(column, column)
                : value.mapChildren(this::fromBounds);
    }

    /** The rows still hold those that the conditions would drop, and these must raise no error. */
    boolean canCompute(Expression value) {
        return conditions.isEmpty() || Conditions.onlyCompares(value);
    }

    private RowsAndWindows add(Project project) {
        List<Named<Expression>> rowValues = new ArrayList<>();
        Map<Column, Expression> ofWindows = new HashMap<>();
        for (Named<Expression> output : project.outputs()) {
            if (isOfRows(output.value()) && canCompute(output.value())) {
                rowValues.add(output);
            } else if (isOfWindows(output.value())) {
                ofWindows.put(output.column(), fromBounds(output.value()));
            }
        }
        Set<Column> present = new HashSet<>(Named.columns(rowValues));
        timeColumns.stream().filter(present::add).forEach(column -> rowValues.add(Named.keep(column)));
        rows = new Project(rows, rowValues);
        rowColumns = present;
        windowValues = ofWindows;
        return this;
    }

    private RowsAndWindows add(Repeat repeat) {
        rows = repeat.withInputs(List.of(rows));
        rowColumns.add(repeat.number());
        return this;
    }

    /** As in Flink, the aggregate forms sessions of the rows that remain, unless a condition reads the sessions. */
    private boolean add(Filter filter) {
        List<Expression> onRows = new ArrayList<>();
        for (Expression condition : Logical.conjuncts(filter.condition())) {
            if (isOfRows(condition) && canCompute(condition)) {
                onRows.add(condition);
            } else if (isOfWindows(condition) && windows.shape() instanceof TimeWindows.Aligned) {
                conditions.add(fromBounds(condition));
            } else {
                return false;
            }
        }
        rows = Conditions.filter(rows, onRows);
        return true;
    }
}
