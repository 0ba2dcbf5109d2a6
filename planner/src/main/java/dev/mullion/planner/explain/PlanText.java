package dev.mullion.planner.explain;

import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Plan;
import java.util.List;
import java.util.function.Function;

/** A plan as EXPLAIN shows it: a line for each node, with its inputs indented below it. */
public final class PlanText {
    private PlanText() {}

    /** Each line ends with a line break. */
    public static String of(Plan plan) {
        return of(plan, node -> "");
    }

    /** As {@link #of(Plan)}, with a note at the end of each line. */
    public static String of(Plan plan, Function<Plan, String> note) {
        StringBuilder text = new StringBuilder();
        append(text, plan, "", new ColumnLabels(plan), note);
        return text.toString();
    }

    /** The line of the top node alone, which depends on nothing below its inputs. */
    public static String line(Plan plan) {
        return NodeText.of(plan, new ColumnLabels(plan, 1));
    }

    /** An expression by itself, whose columns go by their names. */
    public static String of(Expression expression) {
        return new ExpressionText(List.of(), new ColumnLabels()).of(expression);
    }

    private static void append(
            StringBuilder text, Plan plan, String indent, ColumnLabels labels, Function<Plan, String> note) {
        text.append(indent)
                .append(NodeText.of(plan, labels))
                .append(note.apply(plan))
                .append('\n');
        for (Plan input : plan.inputs()) {
            append(text, input, indent + "  ", labels, note);
        }
    }
}
