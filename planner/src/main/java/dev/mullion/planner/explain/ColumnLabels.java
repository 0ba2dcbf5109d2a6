package dev.mullion.planner.explain;

import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Plan;
import java.util.HashMap;
import java.util.Map;

/** Names the columns of one plan. Columns that share a name are numbered in the order they are computed. */
final class ColumnLabels {
    private final Map<Column, String> names = new HashMap<>();
    private final Map<Column, Integer> numbers = new HashMap<>();
    private final Map<String, Integer> columnsByName = new HashMap<>();

    ColumnLabels(Plan plan) {
        add(plan);
    }

    /** The name that the column had where it was computed. */
    String nameOf(Column column) {
        return names.getOrDefault(column, column.name());
    }

    String of(Column column) {
        String name = nameOf(column);
        return columnsByName.getOrDefault(name, 1) == 1 ? quote(name) : quote(name) + "#" + numbers.get(column);
    }

    static String quote(String name) {
        boolean plain = !name.isEmpty()
                && !Character.isDigit(name.charAt(0))
                && name.chars().allMatch(letter -> letter == '_' || Character.isLetterOrDigit(letter));
        return plain ? name : "`" + name.replace("`", "``") + "`";
    }

    private void add(Plan plan) {
        plan.inputs().forEach(this::add);
        for (Column column : plan.columns()) {
            if (names.putIfAbsent(column, column.name()) == null) {
                numbers.put(column, columnsByName.merge(column.name(), 1, Integer::sum));
            }
        }
    }
}
