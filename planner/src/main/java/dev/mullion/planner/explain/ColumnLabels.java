package dev.mullion.planner.explain;

import dev.mullion.columns.type.Backquotes;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Plan;
import java.util.HashMap;
import java.util.Map;

/** Names the columns of one plan. Columns that share a name are numbered in the order they are computed. */
final class ColumnLabels {
    private final Map<String, Map<Column, Integer>> numbersByName = new HashMap<>();

    ColumnLabels() {}

    ColumnLabels(Plan plan) {
        this(plan, Integer.MAX_VALUE);
    }

    /** Knows the nodes down to so many levels below the top. */
    ColumnLabels(Plan plan, int depth) {
        add(plan, depth);
    }

    String of(Column column) {
        Map<Column, Integer> numbers = numbersByName.getOrDefault(column.name(), Map.of());
        return quote(column.name()) + (numbers.size() > 1 ? "#" + numbers.get(column) : "");
    }

    private static String quote(String name) {
        boolean plain = !name.isEmpty()
                && !Character.isDigit(name.charAt(0))
                && name.chars().allMatch(letter -> letter == '_' || Character.isLetterOrDigit(letter));
        return plain ? name : Backquotes.around(name);
    }

    private void add(Plan plan, int depth) {
        if (depth > 0) {
            plan.inputs().forEach(input -> add(input, depth - 1));
        }
        for (Column column : plan.columns()) {
            Map<Column, Integer> numbers = numbersByName.computeIfAbsent(column.name(), name -> new HashMap<>());
            numbers.putIfAbsent(column, numbers.size() + 1);
        }
    }
}
