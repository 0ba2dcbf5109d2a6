package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.syntax.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The column and the values of {@link GroupedData#pivot}. */
record Pivoting(Expr column, List<Expr> values) {
    private static final String MAX_VALUES = "spark.sql.pivotMaxValues";

    static List<@Nullable Object> distinctValues(DataFrame frame, Column column) {
        int most = Integer.parseInt(frame.session.conf().get(MAX_VALUES, "10000"));
        List<Row> rows = frame.select(column.as("value")).distinct().sort("value").take(most + 1);
        if (rows.size() > most) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The pivot column %s has more than %d distinct values.", column, most)
                    .hint("List the values that you want, or raise " + MAX_VALUES + ".");
        }
        return rows.stream().map(row -> row.get(0)).toList();
    }

    DataFrame apply(DataFrame frame, List<Expr> keys, List<Expr> aggregates) {
        throw Condition.UNSUPPORTED_FEATURE.error("PIVOT is not supported.");
    }
}
