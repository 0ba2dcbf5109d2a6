package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.CANNOT_RESOLVE_STAR_EXPAND;
import static dev.mullion.planner.analyzer.AnalysisConditions.EXCEPT_OVERLAPPING_COLUMNS;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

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
            all = fields(star, binder);
        }
        Set<Bound> excepted = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Expr.Name name : star.except()) {
            try {
                if (!excepted.add(excepted(name, all, block))) {
                    throw EXCEPT_OVERLAPPING_COLUMNS.error("EXCEPT names %s twice.", Quoting.name(name.parts()));
                }
            } catch (MullionException error) {
                throw error.at(name.position());
            }
        }
        all.removeIf(excepted::contains);
        return all;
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

    private static Bound excepted(Expr.Name name, List<Bound> all, Block block) {
        List<Bound> named = all.stream()
                .filter(bound ->
                        block.environment.same(bound.name(), name.parts().getLast()))
                .toList();
        if (name.parts().size() == 1 && named.size() == 1) {
            return named.getFirst();
        }
        Reference column = block.input.find(name);
        if (column != null && column.parts() < name.parts().size()) {
            throw Condition.UNSUPPORTED_FEATURE.error("EXCEPT with the field of a struct is not supported.");
        }
        return named.stream()
                .filter(bound -> column != null && bound.value().equals(column.value()))
                .findFirst()
                .orElseThrow(() -> block.unresolved(name));
    }
}
