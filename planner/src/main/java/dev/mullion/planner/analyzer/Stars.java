package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.CANNOT_RESOLVE_STAR_EXPAND;

import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/** Expands {@code *}, {@code table.*} and {@code struct.*}. */
final class Stars {
    private Stars() {}

    static List<Bound> expand(Expr.Star star, ExpressionBinder binder) {
        Block block = binder.block();
        List<Column> columns =
                star.qualifier().isEmpty() ? block.input.columns() : block.input.columnsOf(star.qualifier());
        List<Bound> all = new ArrayList<>();
        for (Column column : columns) {
            all.add(new Bound(column, column.name()));
            if (binder.clause().seesGroups() && star.position() != null) {
                block.mentions.putIfAbsent(column, star.position());
            }
        }
        if (columns.isEmpty() && !star.qualifier().isEmpty()) {
            all = block.find(new Expr.Name(star.qualifier(), null)) == null ? ofOuterTable(star, binder) : List.of();
            all = all.isEmpty() ? fields(star, binder) : all;
        }
        return star.except().isEmpty() ? all : new StarExceptions(all, binder).without(star.except());
    }

    /** The columns of a table of the nearest query around this one that has such a table. */
    private static List<Bound> ofOuterTable(Expr.Star star, ExpressionBinder binder) {
        for (Scope outer : binder.environment().outerScopes().reversed()) {
            List<Column> columns = outer.columnsOf(star.qualifier());
            if (!columns.isEmpty()) {
                binder.clause().checkOuterColumn();
                return columns.stream()
                        .map(column -> new Bound(Correlation.wrap(column), column.name()))
                        .toList();
            }
        }
        return List.of();
    }

    private static List<Bound> fields(Expr.Star star, ExpressionBinder binder) {
        Expr.Name name = new Expr.Name(star.qualifier(), star.position());
        Expression value =
                binder.block().find(name) == null ? null : binder.bind(name).value();
        if (value == null || !(value.type() instanceof StructType struct)) {
            throw CANNOT_RESOLVE_STAR_EXPAND
                    .error("There is no table or struct named %s here.", Quoting.name(star.qualifier()))
                    .at(star.position());
        }
        List<Bound> fields = new ArrayList<>();
        for (Field field : struct.fields()) {
            fields.add(new Bound(Structs.field(value, fields.size()), field.name()));
        }
        return fields;
    }
}
