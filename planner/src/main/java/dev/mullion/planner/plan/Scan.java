package dev.mullion.planner.plan;

import dev.mullion.columns.type.Field;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Some fields of a table, for the rows that meet all the filters.
 *
 * @param fields for each column, its position in the table's schema
 * @param filters conditions on the columns, in the order they are applied
 */
public record Scan(Table table, List<Integer> fields, List<Column> columns, List<Expression> filters) implements Plan {
    /** The whole table, in new columns. */
    public static Scan of(Table table) {
        List<Field> fields = table.schema().fields();
        return new Scan(
                table,
                IntStream.range(0, fields.size()).boxed().toList(),
                fields.stream()
                        .map(field -> Column.fresh(field.name(), field.type(), field.nullable()))
                        .toList(),
                List.of());
    }

    public Scan withTable(Table other) {
        return other == table ? this : new Scan(other, fields, columns, filters);
    }

    public Map<Column, Integer> fieldsByColumn() {
        Map<Column, Integer> positions = new HashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            positions.put(columns.get(index), fields.get(index));
        }
        return positions;
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Scan(table, fields, columns, filters.stream().map(rewrite).toList());
    }
}
