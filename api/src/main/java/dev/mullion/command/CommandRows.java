package dev.mullion.command;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.catalog.Secrets;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows that commands answer with, under Spark's column names. */
public final class CommandRows {
    public static final Plan NONE = new Inline(List.of(), List.of());

    private CommandRows() {}

    public static Plan column(String name, List<String> values) {
        return new Inline(
                List.of(text(name, false)),
                values.stream()
                        .map(value -> List.<Expression>of(Literal.of(value)))
                        .toList());
    }

    public static Plan pairs(String keyName, String valueName, Map<String, String> values) {
        List<List<Expression>> rows = new ArrayList<>();
        values.forEach((key, value) -> rows.add(List.of(Literal.of(key), Literal.of(value))));
        return new Inline(List.of(text(keyName, false), text(valueName, false)), rows);
    }

    public static Plan settings(Map<String, String> values) {
        return pairs("key", "value", Secrets.hidden(values));
    }

    public static Plan tables(String nameColumn, List<List<Expression>> rows) {
        return new Inline(
                List.of(
                        text("namespace", false),
                        text(nameColumn, false),
                        Column.fresh("isTemporary", ScalarType.BOOLEAN, false)),
                rows);
    }

    public static Plan tableDetails(List<List<Expression>> rows) {
        List<Column> columns = new ArrayList<>(tables("tableName", List.of()).columns());
        columns.add(text("information", false));
        return new Inline(columns, rows);
    }

    public static Plan description(List<List<Expression>> rows) {
        return new Inline(List.of(text("col_name", false), text("data_type", false), text("comment", true)), rows);
    }

    public static Plan explanation(String explanation) {
        return column("plan", List.of(explanation));
    }

    private static Column text(String name, boolean nullable) {
        return Column.fresh(name, ScalarType.STRING, nullable);
    }
}
