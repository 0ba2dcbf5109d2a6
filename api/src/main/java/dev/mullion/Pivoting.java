package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.List;

/** The column and the values of {@link GroupedData#pivot}. */
record Pivoting(Expr column, List<Expr> values) {
    private static final String MAX_VALUES = "spark.sql.pivotMaxValues";

    static List<Column> distinctValues(DataFrame frame, Column column) {
        int most = Integer.parseInt(frame.session.conf().get(MAX_VALUES, "10000"));
        List<Row> rows =
                frame.select(column.as("value")).distinct().sort("value").take(most + 1);
        if (rows.size() > most) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The pivot column %s has more than %d distinct values.", column, most)
                    .hint("List the values that you want, or raise " + MAX_VALUES + ".");
        }
        return rows.stream().map(row -> functions.lit(row.get(0))).toList();
    }

    DataFrame apply(DataFrame frame, List<Expr> keys, List<Expr> aggregates) {
        return frame.then(new Relation.Pivot(frame.input(), keys, column, values, aggregates, null));
    }

    static DataFrame undo(
            DataFrame frame, List<Column> ids, List<Column> values, String nameColumn, String valueColumn) {
        List<Relation.UnpivotGroup> groups = Column.expand(values).stream()
                .map(value -> new Relation.UnpivotGroup(List.of(value), null))
                .toList();
        return frame.then(new Relation.Unpivot(
                frame.input(), Column.expand(ids), groups, nameColumn, List.of(valueColumn), true, null));
    }
}
