package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** A value and the column that holds it. */
public record Named<T>(Column column, T value) {
    /** Passes a column on. */
    public static Named<Expression> keep(Column column) {
        return new Named<>(column, column);
    }

    /** The value in a new column. */
    public static Named<Expression> fresh(String name, Expression value) {
        return new Named<>(Column.fresh(name, value), value);
    }

    /** The value under a name. A column stays the same column. */
    public static Named<Expression> as(String name, Expression value) {
        return value instanceof Column same ? new Named<>(same.withName(name), value) : fresh(name, value);
    }

    public static List<Column> columns(List<? extends Named<?>> all) {
        // A loop, since each node of a plan is asked for its columns by all those above it.
        Column[] columns = new Column[all.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = all.get(i).column();
        }
        return List.of(columns);
    }

    public static <T> List<T> values(List<Named<T>> all) {
        return all.stream().map(Named::value).toList();
    }

    static <T> List<Named<T>> map(List<Named<T>> all, UnaryOperator<T> rewrite) {
        return all.stream()
                .map(named -> new Named<>(named.column, rewrite.apply(named.value)))
                .toList();
    }
}
