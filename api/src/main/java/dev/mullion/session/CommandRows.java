package dev.mullion.session;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.explain.PlanText;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Statement.ExplainMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows that commands answer with, under Spark's column names. */
public final class CommandRows {
    public static final Plan NONE = new Inline(List.of(), List.of());

    private CommandRows() {}

    public static Plan settings(Map<String, String> values) {
        List<List<Expression>> rows = new ArrayList<>();
        values.forEach((key, value) -> rows.add(List.of(Literal.of(key), Literal.of(value))));
        return new Inline(List.of(text("key", false), text("value", false)), rows);
    }

    public static Plan description(Plan described) {
        Literal noComment = new Literal(null, ScalarType.STRING);
        List<List<Expression>> rows = new ArrayList<>();
        for (Column column : described.columns()) {
            rows.add(List.of(Literal.of(column.name()), Literal.of(column.type().simpleName()), noComment));
        }
        return new Inline(List.of(text("col_name", false), text("data_type", false), text("comment", true)), rows);
    }

    public static Plan explanation(Plan analyzed, ExplainMode mode) {
        String optimized = PlanText.of(Optimizer.optimize(analyzed));
        String explanation = switch (mode) {
            case SIMPLE, FORMATTED -> optimized;
            case EXTENDED ->
                "== Analyzed plan ==\n" + PlanText.of(analyzed).stripTrailing() + "\n\n== Optimized plan ==\n"
                        + optimized;
            case CODEGEN, COST ->
                throw Condition.UNSUPPORTED_FEATURE
                        .error("EXPLAIN %s is not supported.", mode)
                        .hint("Use EXPLAIN or EXPLAIN EXTENDED.");
        };
        return new Inline(List.of(text("plan", false)), List.of(List.of(Literal.of(explanation))));
    }

    private static Column text(String name, boolean nullable) {
        return Column.fresh(name, ScalarType.STRING, nullable);
    }
}
