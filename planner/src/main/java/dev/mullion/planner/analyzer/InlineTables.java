package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_INLINE_TABLE;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Resolves VALUES. */
final class InlineTables {
    private InlineTables() {}

    static Resolved resolve(Relation.Values values, Environment environment) {
        ExpressionBinder binder = Block.withoutInput(environment).binder(Clause.VALUES);
        int width = values.columns().isEmpty()
                ? cells(values.rows().getFirst()).size()
                : values.columns().size();
        List<List<Expression>> rows = new ArrayList<>();
        for (Expr row : values.rows()) {
            rows.add(Bound.values(binder.bindAll(cells(row))));
            if (rows.getLast().size() != width) {
                throw INVALID_INLINE_TABLE
                        .sub("NUM_COLUMNS_MISMATCH")
                        .error(
                                "The table has %d columns, and this row has %d.",
                                width, rows.getLast().size())
                        .at(row.position());
            }
        }
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            String name = values.columns().isEmpty()
                    ? "col" + (i + 1)
                    : values.columns().get(i);
            columns.add(unify(name, rows, i, environment));
        }
        return Resolved.of(new Inline(columns, rows), environment);
    }

    private static List<Expr> cells(Expr row) {
        if (row instanceof Expr.Call call && call.name().equals("struct")) {
            return call.arguments();
        }
        return row instanceof Expr.Row cells ? cells.values() : List.of(row);
    }

    /** Casts the values at one index of the rows to one type, and gives their column. */
    private static Column unify(String name, List<List<Expression>> rows, int index, Environment environment) {
        Set<DataType> types = new LinkedHashSet<>();
        for (List<Expression> row : rows) {
            types.add(row.get(index).type());
        }
        DataType type = Coercion.commonTypeWithoutStrings(List.copyOf(types), environment.context())
                .orElseThrow(() -> INVALID_INLINE_TABLE
                        .sub("INCOMPATIBLE_TYPES_IN_INLINE_TABLE")
                        .error(
                                "The column %s mixes the types %s.",
                                Quoting.name(name),
                                types.stream().map(DataType::sql).collect(Collectors.joining(", "))));
        boolean nullable = false;
        for (List<Expression> row : rows) {
            row.set(index, environment.cast(row.get(index), type));
            nullable |= row.get(index).nullable();
        }
        return Column.fresh(name, type, nullable);
    }
}
