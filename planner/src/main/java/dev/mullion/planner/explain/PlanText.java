package dev.mullion.planner.explain;

import dev.mullion.planner.plan.Plan;

/** A plan as EXPLAIN shows it: a line for each node, with its inputs indented below it. */
public final class PlanText {
    private PlanText() {}

    /** Each line ends with a line break. */
    public static String of(Plan plan) {
        StringBuilder text = new StringBuilder();
        append(text, plan, "", new ColumnLabels(plan));
        return text.toString();
    }

    private static void append(StringBuilder text, Plan plan, String indent, ColumnLabels labels) {
        text.append(indent).append(NodeText.of(plan, labels)).append('\n');
        for (Plan input : plan.inputs()) {
            append(text, input, indent + "  ", labels);
        }
    }
}
