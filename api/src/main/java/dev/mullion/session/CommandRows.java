package dev.mullion.session;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that commands answer with, under Spark's column names. */
public final class CommandRows {
    public static final Plan NONE = new Inline(List.of(), List.of());

    private CommandRows() {}

    public static Plan settings(Map<String, String> values) {
        List<List<Expression>> rows = new ArrayList<>();
        values.forEach((key, value) -> rows.add(List.of(Literal.of(key), Literal.of(value))));
        return new Inline(List.of(text("key", false), text("value", false)), rows);
    }

    public static Plan tables(List<String> names) {
        List<List<Expression>> rows = names.stream()
                .map(name -> List.<Expression>of(Literal.of(""), Literal.of(name), Literal.TRUE))
                .toList();
        Column isTemporary = Column.fresh("isTemporary", ScalarType.BOOLEAN, false);
        return new Inline(List.of(text("namespace", false), text("tableName", false), isTemporary), rows);
    }

    public static Plan description(Plan described) {
        return descriptionOf(described.columns().stream()
                .map(column -> line(column.name(), column.type().simpleName(), null))
                .toList());
    }

    /** The columns, and below them what else is declared, under headings as in Spark. Options may hold secrets. */
    public static Plan description(TableDefinition table, List<Column> columns) {
        List<List<Expression>> rows = new ArrayList<>();
        List<List<Expression>> details = new ArrayList<>();
        for (TableDefinition.TableColumn column : table.columns()) {
            rows.add(line(column.name(), columns.get(rows.size()).type().simpleName(), column.comment()));
            if (column instanceof TableDefinition.Computed computed) {
                details.add(line("# Computed", column.name() + " AS " + computed.text(), null));
            }
        }
        TableDefinition.EventTime time = table.eventTime();
        if (time != null) {
            details.add(line("# Watermark", time.column().parts().getFirst() + " AS " + time.text(), null));
        }
        if (!table.primaryKey().isEmpty()) {
            List<String> key = table.primaryKey().stream()
                    .map(name -> name.parts().getFirst())
                    .toList();
            details.add(line("# Primary key", String.join(", ", key), null));
        }
        rows.addAll(details);
        return descriptionOf(rows);
    }

    private static Plan descriptionOf(List<List<Expression>> rows) {
        return new Inline(List.of(text("col_name", false), text("data_type", false), text("comment", true)), rows);
    }

    private static List<Expression> line(String name, String type, @Nullable String comment) {
        return List.of(Literal.of(name), Literal.of(type), new Literal(comment, ScalarType.STRING));
    }

    public static Plan explanation(String explanation) {
        return new Inline(List.of(text("plan", false)), List.of(List.of(Literal.of(explanation))));
    }

    private static Column text(String name, boolean nullable) {
        return Column.fresh(name, ScalarType.STRING, nullable);
    }
}
