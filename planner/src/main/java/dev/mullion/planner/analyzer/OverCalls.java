package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.SortKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The OVER calls of a {@link Block}. Those with the same partitioning and order share a node, and so one sort. */
final class OverCalls {
    /** A call's level is above those of the calls that it reads. */
    private record Window(int level, List<Expression> partitionBy, List<SortKey> orderBy) {}

    private final Map<Window, Map<WindowCall, Column>> windows = new LinkedHashMap<>();
    private final Map<Column, Integer> levels = new HashMap<>();

    /** The column that will hold the call's result. */
    Column add(List<Expression> partitionBy, List<SortKey> orderBy, WindowCall call) {
        int level = Math.max(levelOf(partitionBy), levelOf(call.arguments()));
        for (SortKey key : orderBy) {
            level = Math.max(level, levelOf(List.of(key.value())));
        }
        Column column = windows.computeIfAbsent(
                        new Window(level + 1, partitionBy, orderBy), window -> new LinkedHashMap<>())
                .computeIfAbsent(call, same -> Column.fresh(call.name(), call.type(), call.nullable()));
        levels.put(column, level + 1);
        return column;
    }

    boolean areReadBy(Expression expression) {
        return levelOf(List.of(expression)) > 0;
    }

    /** The plan with all the calls above it, and {@code rewrite} applied to their expressions. */
    Plan addTo(Plan input, UnaryOperator<Expression> rewrite, Limits limits) {
        limits.stack(windows.size(), "different windows");
        List<Window> inOrder = new ArrayList<>(windows.keySet());
        inOrder.sort(Comparator.comparingInt(Window::level));
        Plan plan = input;
        for (Window window : inOrder) {
            List<Named<WindowCall>> calls = new ArrayList<>();
            Objects.requireNonNull(windows.get(window)).forEach((call, column) -> calls.add(new Named<>(column, call)));
            plan = new Over(plan, window.partitionBy(), window.orderBy(), calls).mapExpressions(rewrite);
        }
        return plan;
    }

    private int levelOf(List<Expression> expressions) {
        int level = 0;
        for (Expression expression : expressions) {
            for (Column column : expression.columns()) {
                level = Math.max(level, levels.getOrDefault(column, 0));
            }
        }
        return level;
    }
}
